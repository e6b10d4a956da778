-- One row: N, and the sum that turns smoothed column totals into P(context).
-- reads: marginals_by_id
SELECT
    sum(row_total) AS grand_total,
    sum(smoothed_total) AS smoothed_grand_total
FROM marginals_by_id

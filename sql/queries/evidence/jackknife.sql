-- One row for each row of a result: its sources, and the standard error of its estimate.
-- Every estimate is ln(hits * up / (base * down)), each of the four a sum over sources.
-- `row_counts` has a row's own two, and `group_counts` the two that its group shares. Leaving one
-- source out moves the estimate by that source's `pull`; half a count keeps a lone source's finite.
-- reads: group_counts row_counts
WITH group_pulls AS (
    SELECT
        group_id,
        source_id,
        ln(1 - down / (sum(down) OVER same_group + 0.5))
        - ln(1 - up / (sum(up) OVER same_group + 0.5)) AS pull
    FROM group_counts
    WINDOW same_group AS (PARTITION BY group_id)
),

row_pulls AS (
    SELECT
        row_counts.*,
        group_pulls.pull AS shared,
        group_pulls.pull
        + ln(1 - row_counts.base / (sum(row_counts.base) OVER same_row + 0.5))
        - ln(1 - row_counts.hits / (sum(row_counts.hits) OVER same_row + 0.5)) AS pull
    FROM row_counts
    INNER JOIN group_pulls
        ON
            row_counts.group_id = group_pulls.group_id
            AND row_counts.source_id = group_pulls.source_id
    WINDOW same_row AS (PARTITION BY row_counts.row_id)
),

-- A source without a count of the row's own has the group's pull alone.
group_sums AS (
    SELECT
        group_id,
        count(*) AS n,
        sum(pull) AS total,
        sum(pull ** 2) AS squares,
        sum(pull ** 4) AS fourths
    FROM group_pulls
    GROUP BY group_id
),

sums AS (
    SELECT
        row_pulls.row_id,
        group_sums.n,
        count(*) FILTER (WHERE row_pulls.seen > 0) AS sources,
        max(row_pulls.seen) / sum(row_pulls.seen) AS top_share,
        -- If hits and base were independent counts of independent tokens.
        sqrt(1 / greatest(sum(row_pulls.hits), 0.5) + 1 / greatest(sum(row_pulls.base), 0.5))
            AS token_error,
        group_sums.total + sum(row_pulls.pull - row_pulls.shared) AS total,
        group_sums.squares + sum(row_pulls.pull ** 2 - row_pulls.shared ** 2) AS squares,
        group_sums.fourths + sum(row_pulls.pull ** 4 - row_pulls.shared ** 4) AS fourths
    FROM row_pulls
    INNER JOIN group_sums ON row_pulls.group_id = group_sums.group_id
    GROUP BY
        row_pulls.row_id, group_sums.n, group_sums.total, group_sums.squares, group_sums.fourths
)

-- Satterthwaite: a variance that rests on a few large pulls has few degrees of freedom.
SELECT
    row_id,
    sources,
    top_share,
    token_error,
    if(n > 1, sqrt(greatest(squares - total ** 2 / n, 0) * (n - 1) / n), NULL) AS error,
    least(greatest(2 * squares ** 2 / greatest(fourths - squares ** 2 / n, 1e-30), 2), n - 1)
        AS freedom
FROM sums

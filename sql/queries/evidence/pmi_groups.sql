-- The group_counts of a PMI: each source's N and row total.
-- reads: distance_weights source_totals
WITH scale AS (SELECT any_value(weight_scale) AS units FROM distance_weights)

SELECT
    source_totals.group_id,
    source_totals.source_id,
    source_totals.grand_units / scale.units AS up,
    source_totals.row_units / scale.units AS down
FROM source_totals
CROSS JOIN scale

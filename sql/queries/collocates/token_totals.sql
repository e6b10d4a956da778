-- As window_totals, where those are the number of hits and of tokens.
-- reads: distance_weights hit_counts source_sizes
WITH scale AS (SELECT any_value(weight_scale) AS units FROM distance_weights)

SELECT
    source_sizes.group_id,
    source_sizes.source_id,
    coalesce(hit_counts.frequency, 0) * scale.units AS row_units,
    source_sizes.tokens * scale.units AS grand_units
FROM source_sizes
LEFT JOIN hit_counts
    ON source_sizes.group_id = hit_counts.group_id AND source_sizes.source_id = hit_counts.source_id
CROSS JOIN scale

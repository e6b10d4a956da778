-- One row for each place of the window, from left to right, with its weight.
-- reads: distance_weights
SELECT
    unnest([-distance, distance]) AS shift,
    unnest([left_units, right_units]) / weight_scale AS weight
FROM distance_weights
ORDER BY shift

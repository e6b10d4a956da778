-- The table as format 2 has it: with its scale.
-- reads: distance_weights parameters
SELECT
    distance_weights.distance,
    distance_weights.left_units,
    distance_weights.right_units,
    parameters.weight_scale
FROM distance_weights
CROSS JOIN parameters

-- One row for each distance: what a context that far to the left or right of a word weighs.
-- Weights are whole units, because their sums are exact in any order, and sums of thirds are not.
-- lcm(1..16) leaves a double room for counts of 10^10. Beyond it, harmonic weights are rounded.
WITH fractions AS (
    SELECT
        distance,
        if($weighting = 'linear', $window - distance + 1, 1) AS numerator,
        CASE $weighting WHEN 'linear' THEN $window WHEN 'harmonic' THEN distance ELSE 1 END
            AS denominator
    FROM (SELECT unnest(range(1, $window + 1))::SMALLINT AS distance) AS distances
),

scale AS (
    -- noqa: disable=PRS,RF02
    SELECT list_reduce(list(denominator::BIGINT), lambda a, b: lcm(a, b))::DOUBLE AS weight_scale
    FROM fractions
    WHERE distance <= 16
)

SELECT
    distance,
    if($direction = 'right', 0, weight_scale * numerator / denominator) AS left_units,
    if($direction = 'left', 0, weight_scale * numerator / denominator) AS right_units,
    weight_scale
FROM fractions
CROSS JOIN scale

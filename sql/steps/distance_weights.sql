-- One row for each distance: what a context that far to the left or right of a word weighs.
-- A unit is 1 / weight_scale. Sums of whole units are exact in any order; sums of thirds are not.
WITH distances AS (
    SELECT
        *,
        unnest(range(1, window_size + 1))::SMALLINT AS distance
    FROM parameters
),

weighted AS (
    SELECT
        *,
        CASE weighting
            WHEN 'flat' THEN weight_scale
            WHEN 'linear' THEN weight_scale * (window_size - distance + 1) / window_size
            WHEN 'harmonic' THEN weight_scale / distance
        END AS units
    FROM distances
)

SELECT
    distance,
    if(direction = 'right', 0, units) AS left_units,
    if(direction = 'left', 0, units) AS right_units,
    left_units / weight_scale AS left_weight,
    right_units / weight_scale AS right_weight
FROM weighted

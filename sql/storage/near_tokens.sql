-- One row for each token within the window of one of some places, with what it weighs there.
-- A place has its segment's word_ids, and its first and last place among those, from 1. If the
-- gaps were closed, `positions` says where each of those words stood.
-- reads: distance_weights
-- given: places
WITH reached AS (
    SELECT
        *,
        unnest(range(-$window, $window + 1)) AS shift
    FROM places
),

found AS (
    SELECT
        * EXCLUDE (word_ids, positions, first_place, last_place),
        if(shift < 0, first_place, last_place) + shift AS place,
        word_ids[place] AS context_id,
        coalesce(positions[place], place - 1) AS near_position
    FROM reached
),

weights AS (
    SELECT
        distance,
        weight_scale,
        unnest([-distance, distance]) AS shift,
        unnest([left_units, right_units]) AS units
    FROM distance_weights
)

SELECT
    found.* EXCLUDE (shift, place),  -- noqa: RF02
    weights.distance,
    weights.units,
    weights.weight_scale
FROM found
INNER JOIN weights ON found.shift = weights.shift
WHERE found.place > 0 AND found.context_id IS NOT NULL AND weights.units > 0

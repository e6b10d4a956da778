-- One row for each token within the window of one of some `places`, with what it weighs there.
-- reads: distance_weights places
WITH offsets AS (
    SELECT
        distance,
        weight_scale,
        unnest([-distance, distance]) AS shift,
        unnest([left_units, right_units]) AS units
    FROM distance_weights
),

reached AS (
    SELECT
        places.*,
        offsets.*,
        if(offsets.shift < 0, places.first_place, places.last_place) + offsets.shift AS place
    FROM places
    CROSS JOIN offsets
    WHERE offsets.units > 0
)

SELECT
    doc_id,
    segment_id,
    position,
    length,
    distance,
    units,
    weight_scale,
    word_ids[place] AS context_id,
    coalesce(positions[place], place - 1) AS near_position
FROM reached
WHERE place BETWEEN 1 AND len(word_ids)

-- The hits, with the words at $offsets from them as a key: -1 is just before, 1 just after.
-- A key is the words' alphabetical ranks. Past a segment's end there is none, which comes first.
-- With $by_match, the words of the match come before those.
-- given: hits_in_segments token_types
WITH ranks AS (
    SELECT
        type_id,
        dense_rank() OVER (ORDER BY strip_accents(lower(form)), form) AS place
    FROM token_types
),

every_id AS (SELECT unnest(range(max(type_id) + 1)) AS type_id FROM ranks),

by_id AS (
    SELECT list(ranks.place ORDER BY every_id.type_id) AS places
    FROM every_id
    LEFT JOIN ranks ON every_id.type_id = ranks.type_id
)

-- noqa: disable=CP01,RF02
SELECT
    list_transform(
        range(position + 1, position + 1 + if($by_match, length, 0)),
        lambda place: places[ids[place] + 1]
    ) || [0] || list_transform(
        $offsets::INTEGER[],
        lambda step: coalesce(
            places[ids[greatest(0, position + step + if(step < 0, 1, length))] + 1], 0
        )
    ) AS sort_key,
    * EXCLUDE (doc_id, ids, marks, places)
FROM hits_in_segments
CROSS JOIN by_id

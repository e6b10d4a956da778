-- One row for each pair that the cell ($word_id, $context_id) counted.
WITH candidates AS (
    SELECT
        doc_id,
        segment_id,
        unnest(word_ids) AS word_id,
        generate_subscripts(word_ids, 1) - 1 AS position
    FROM batch
    WHERE list_contains(word_ids, $word_id) AND list_contains(word_ids, $context_id)
),

-- The two words, and the dropped words that gaps = 'close' takes out from between them.
relevant AS (
    SELECT
        candidates.*,
        NOT vocabulary.kept AS is_gap
    FROM candidates
    INNER JOIN vocabulary ON candidates.word_id = vocabulary.word_id
    WHERE
        vocabulary.word_id IN ($word_id, $context_id)
        OR (NOT vocabulary.kept AND (SELECT parameters.gaps = 'close' FROM parameters))
),

placed AS (
    SELECT
        *,
        position - sum(is_gap::INTEGER) OVER (PARTITION BY segment_id ORDER BY position) AS place
    FROM relevant
),

offsets AS (
    SELECT
        distance,
        unnest([-distance, distance]) AS shift,
        unnest([left_weight, right_weight]) AS weight
    FROM distance_weights
),

reach AS (
    SELECT
        placed.*,
        offsets.distance,
        offsets.weight,
        placed.place + offsets.shift AS context_place
    FROM placed
    CROSS JOIN offsets
    WHERE placed.word_id = $word_id AND offsets.weight > 0
)

-- A word near itself is found from both ends: one pair, which weighs twice.
SELECT
    reach.doc_id,
    reach.segment_id,
    min(reach.position) AS position,
    max(placed.position) AS near_position,
    reach.distance::INTEGER AS distance,
    sum(reach.weight) AS weight
FROM reach
INNER JOIN placed ON reach.segment_id = placed.segment_id AND reach.context_place = placed.place
WHERE placed.word_id = $context_id
GROUP BY reach.doc_id, reach.segment_id, reach.distance, least(reach.position, placed.position)

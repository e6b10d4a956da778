-- One row for each way that a pair adds to the matrix: to (left, right) and to (right, left).
WITH both_ways AS (
    SELECT
        pairs_by_id.*,
        pairs_by_id.left_id AS word_id,
        pairs_by_id.right_id AS context_id,
        pairs_by_id.count * distance_weights.right_units AS units
    FROM pairs_by_id
    INNER JOIN distance_weights ON pairs_by_id.distance = distance_weights.distance
    WHERE distance_weights.right_units > 0
    UNION ALL
    SELECT
        pairs_by_id.*,
        pairs_by_id.right_id AS word_id,
        pairs_by_id.left_id AS context_id,
        pairs_by_id.count * distance_weights.left_units AS units
    FROM pairs_by_id
    INNER JOIN distance_weights ON pairs_by_id.distance = distance_weights.distance
    WHERE distance_weights.left_units > 0
)

SELECT both_ways.*
FROM both_ways
INNER JOIN vocabulary AS words ON both_ways.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON both_ways.context_id = contexts.word_id
WHERE words.kept AND contexts.is_context

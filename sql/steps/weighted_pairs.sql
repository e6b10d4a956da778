-- One row for each way that a pair adds to the matrix: to (left, right) and to (right, left).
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

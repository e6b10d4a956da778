-- What the pairs add to the matrix: each adds to (left, right) and to (right, left).
-- defines: placed_pairs
-- reads: counted_pairs
SELECT
    left_id AS word_id,
    right_id AS context_id,
    count * right_units AS units
FROM counted_pairs
WHERE right_units > 0
UNION ALL
SELECT
    right_id AS word_id,
    left_id AS context_id,
    count * left_units AS units
FROM counted_pairs
WHERE left_units > 0

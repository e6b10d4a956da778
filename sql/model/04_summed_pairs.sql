-- One row for each non-zero cell of the matrix: the sum of its pairs, weighted by distance.
-- A pair adds to (left, right) and to (right, left). count = units / parameters.weight_scale.
-- defines: summed_pairs
-- reads: distance_weights pairs_by_id vocabulary
WITH both_ways AS (
    SELECT
        pairs_by_id.left_id AS word_id,
        pairs_by_id.right_id AS context_id,
        pairs_by_id.count * distance_weights.right_units AS units
    FROM pairs_by_id
    INNER JOIN distance_weights ON pairs_by_id.distance = distance_weights.distance
    WHERE distance_weights.right_units > 0
    UNION ALL
    SELECT
        pairs_by_id.right_id AS word_id,
        pairs_by_id.left_id AS context_id,
        pairs_by_id.count * distance_weights.left_units AS units
    FROM pairs_by_id
    INNER JOIN distance_weights ON pairs_by_id.distance = distance_weights.distance
    WHERE distance_weights.left_units > 0
)

SELECT
    both_ways.word_id,
    both_ways.context_id,
    sum(both_ways.units) AS units
FROM both_ways
INNER JOIN vocabulary AS words ON both_ways.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON both_ways.context_id = contexts.word_id
WHERE words.kept AND contexts.is_context
GROUP BY both_ways.word_id, both_ways.context_id

-- One row for each non-zero cell of the matrix: the sum of its pairs, weighted by distance.
-- count = units / parameters.weight_scale.
-- defines: summed_pairs
-- reads: placed_pairs vocabulary
WITH sums AS (
    SELECT
        word_id,
        context_id,
        sum(units) AS units
    FROM placed_pairs
    GROUP BY word_id, context_id
)

SELECT sums.* FROM sums
SEMI JOIN vocabulary AS words ON sums.word_id = words.word_id AND words.kept
SEMI JOIN vocabulary AS contexts ON sums.context_id = contexts.word_id AND contexts.is_context

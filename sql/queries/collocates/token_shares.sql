-- What each token adds to its column, if a column's total is the word's frequency.
-- reads: distance_weights token_ids
SELECT
    token_ids.doc_id,
    token_ids.word_id AS context_id,
    (SELECT any_value(distance_weights.weight_scale) FROM distance_weights) AS units
FROM token_ids

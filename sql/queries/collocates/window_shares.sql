-- What each token adds to its column, if a column's total is that of the matrix.
-- A token's column gets a whole window's weight, less that of the gaps from which it can be seen.
-- That spares pairing all the text anew.
-- reads: distance_weights near_gaps token_ids
SELECT
    token_ids.doc_id,
    token_ids.word_id AS context_id,
    (SELECT sum(distance_weights.left_units + distance_weights.right_units) FROM distance_weights)
        AS units
FROM token_ids
UNION ALL
SELECT
    doc_id,
    context_id,
    -units AS units
FROM near_gaps

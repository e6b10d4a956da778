-- One row for each non-zero cell of the matrix; the upper triangle alone if it is $symmetric.
SELECT
    weighted_pairs.word_id,
    weighted_pairs.context_id,
    sum(weighted_pairs.units) AS units
FROM weighted_pairs
INNER JOIN vocabulary AS words ON weighted_pairs.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON weighted_pairs.context_id = contexts.word_id
WHERE
    words.kept
    AND contexts.is_context
    AND (weighted_pairs.word_id <= weighted_pairs.context_id OR NOT $symmetric)
GROUP BY weighted_pairs.word_id, weighted_pairs.context_id

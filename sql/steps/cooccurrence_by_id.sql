-- One row for each non-zero cell of the matrix; the upper triangle alone if it is $symmetric.
SELECT
    word_id,
    context_id,
    sum(units) AS units
FROM weighted_pairs
WHERE word_id <= context_id OR NOT $symmetric
GROUP BY word_id, context_id

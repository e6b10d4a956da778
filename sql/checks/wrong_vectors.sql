-- Vectors that are zero, not finite or repeated, or whose word is not kept.
-- reads: blend_vectors pmi_model_vectors svd_vectors vocabulary
WITH all_vectors AS (
    SELECT
        'svd_vectors' AS relation,
        word,
        array_inner_product(vector, vector) AS square
    FROM svd_vectors
    UNION ALL
    SELECT
        'pmi_model_vectors' AS relation,
        word,
        array_inner_product(vector, vector) AS square
    FROM pmi_model_vectors
    UNION ALL
    SELECT
        'blend_vectors' AS relation,
        word,
        array_inner_product(vector, vector) AS square
    FROM blend_vectors
)

SELECT
    all_vectors.relation,
    all_vectors.word
FROM all_vectors
LEFT JOIN vocabulary ON all_vectors.word = vocabulary.word AND vocabulary.kept
GROUP BY ALL
HAVING
    count(vocabulary.word) <> 1
    OR NOT bool_and(isfinite(all_vectors.square) AND all_vectors.square > 0)

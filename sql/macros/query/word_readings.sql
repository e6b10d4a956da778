-- One row for each word that a unit of a query can be. A lone * is any token, and names none.
-- A reading of a unit has `size` tokens, and this is the one at `step`.
-- reads: vocabulary
-- given: query_options
WITH words AS (
    SELECT
        query_options.unit,
        vocabulary.word_id,
        vocabulary.word,
        vocabulary.frequency
    FROM vocabulary
    INNER JOIN query_options ON vocabulary.word = query_options.word
    WHERE NOT query_options.is_wild
    UNION
    SELECT
        query_options.unit,
        vocabulary.word_id,
        vocabulary.word,
        vocabulary.frequency
    FROM vocabulary
    INNER JOIN query_options ON vocabulary.word LIKE query_options.pattern ESCAPE '\'
    WHERE query_options.is_wild AND NOT query_options.is_any
    UNION BY NAME
    SELECT unit FROM query_options
    WHERE is_any
)

SELECT
    *,
    NULL::INTEGER AS type_id,
    '' AS reading,
    0 AS step,
    1 AS size
FROM words

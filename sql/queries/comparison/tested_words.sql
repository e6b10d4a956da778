-- One row for each kept word that the two sides use often enough, the commonest first.
-- If some $words are asked for, there are those and the $peers that are nearest in frequency.
-- reads: vocabulary
-- given: source_words
WITH used AS (
    SELECT
        vocabulary.word,
        sum(source_words.count)::BIGINT AS uses,
        coalesce(list_contains($words::VARCHAR[], vocabulary.word), TRUE) AS is_asked
    FROM source_words
    INNER JOIN vocabulary ON source_words.word_id = vocabulary.word_id
    WHERE vocabulary.kept
    GROUP BY vocabulary.word
    HAVING uses >= $min_frequency
)

SELECT * FROM used
QUALIFY bool_or(is_asked) OVER (
    ORDER BY uses DESC, word ASC ROWS BETWEEN $peers // 2 PRECEDING AND $peers // 2 FOLLOWING
)
ORDER BY uses DESC, word ASC

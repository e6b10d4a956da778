-- One row for each kept word that the two sides use often enough, the commonest first.
-- If some $words are asked for, there are those and the $peers next to each, on either side.
-- reads: vocabulary
-- given: source_words
WITH used AS (
    SELECT
        vocabulary.word_id,
        vocabulary.word,
        sum(source_words.count)::BIGINT AS uses,
        coalesce(list_contains($words::VARCHAR[], vocabulary.word), TRUE) AS is_asked
    FROM source_words
    INNER JOIN vocabulary ON source_words.word_id = vocabulary.word_id
    WHERE vocabulary.kept
    GROUP BY vocabulary.word_id, vocabulary.word
    HAVING
        uses >= $min_frequency
        -- Two uses on one side say nothing of its company there, however many the other has.
        AND sum(source_words.count * source_words.group_id)
        BETWEEN $min_frequency / 10 AND uses - $min_frequency / 10
)

SELECT * FROM used
WINDOW peers AS (ORDER BY uses DESC, word ASC ROWS BETWEEN $peers PRECEDING AND $peers FOLLOWING)
QUALIFY bool_or(is_asked) OVER peers
ORDER BY uses DESC, word ASC

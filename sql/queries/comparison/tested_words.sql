-- One row for each kept word, or each of some $words, that the two sides use often enough.
-- reads: vocabulary
-- given: source_words
SELECT
    vocabulary.word,
    sum(source_words.count)::BIGINT AS uses
FROM source_words
INNER JOIN vocabulary ON source_words.word_id = vocabulary.word_id
WHERE vocabulary.kept AND coalesce(list_contains($words::VARCHAR[], vocabulary.word), TRUE)
GROUP BY vocabulary.word
HAVING uses >= $min_frequency
ORDER BY uses DESC, vocabulary.word ASC

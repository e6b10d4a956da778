-- As source_counts, for every kept word.
-- reads: vocabulary
-- given: source_words
SELECT
    source_words.group_id,
    source_words.source_id,
    vocabulary.word,
    source_words.count
FROM source_words
INNER JOIN vocabulary ON source_words.word_id = vocabulary.word_id
WHERE vocabulary.kept

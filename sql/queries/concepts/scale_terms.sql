-- One row for each word in each source of each group, as a term that counts for the row $label.
-- reads: vocabulary
-- given: source_words
SELECT
    source_words.group_id,
    source_words.source_id,
    $label::VARCHAR AS word,
    vocabulary.word AS term,
    source_words.count
FROM source_words
INNER JOIN vocabulary ON source_words.word_id = vocabulary.word_id

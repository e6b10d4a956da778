-- One row for each of the $k kept words that are commonest when bursts are damped, so that no
-- book's own names are among them.
-- reads: vocabulary
-- given: source_words
SELECT
    vocabulary.word_id,
    vocabulary.word,
    sum(source_words.count) AS frequency,
    0 AS reference_frequency
FROM source_words
INNER JOIN vocabulary ON source_words.word_id = vocabulary.word_id
WHERE vocabulary.kept
GROUP BY vocabulary.word_id, vocabulary.word
ORDER BY round(sum(ln(1 + source_words.count)), 6) DESC, vocabulary.word ASC
LIMIT $k

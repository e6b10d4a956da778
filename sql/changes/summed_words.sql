-- One row for each word, from the tallies of many batches.
-- given: word_tallies
SELECT
    word,
    sum(frequency)::BIGINT AS frequency,
    sum(document_count)::BIGINT AS document_count
FROM word_tallies
GROUP BY word
ORDER BY frequency DESC, word ASC

-- One row for each of $k words that are common, and that a text repeats once it has them. A word
-- that few documents have is more likely one book's name for somebody, and a short one
-- says little.
-- reads: documents vocabulary
SELECT
    word,
    frequency
FROM vocabulary
WHERE kept AND strlen(word) > 5 AND word NOT IN (SELECT unnest($function_words::VARCHAR[]))
ORDER BY
    document_count >= least((SELECT count(*) FROM documents) / 2, 20) DESC,
    frequency * sqrt(frequency / document_count) DESC,
    word ASC
LIMIT $k

-- The $k commonest words that start with $start.
-- reads: vocabulary
SELECT
    word,
    frequency,
    document_count AS documents
FROM vocabulary
WHERE starts_with(word, $start)
ORDER BY frequency DESC, word ASC
LIMIT $k

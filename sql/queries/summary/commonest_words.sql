-- One row for each of the $k commonest words that begin with $start.
-- reads: vocabulary
SELECT
    word,
    frequency,
    document_count AS documents,
    frequency / (SELECT sum(every.frequency) FROM vocabulary AS every) AS share
FROM vocabulary
WHERE starts_with(word, $start)
ORDER BY frequency DESC, word ASC
LIMIT $k

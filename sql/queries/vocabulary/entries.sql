-- One row for each of $words that occurs.
-- reads: vocabulary
SELECT * FROM vocabulary
WHERE word IN ($words)

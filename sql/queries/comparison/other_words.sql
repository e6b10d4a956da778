-- The vocabulary without the words in $exclude.
-- reads: vocabulary
SELECT * FROM vocabulary
WHERE word NOT IN (SELECT unnest($exclude::VARCHAR[]))

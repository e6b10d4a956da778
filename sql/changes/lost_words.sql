-- One row for each word that was kept, and is no longer.
-- reads: vocabulary
-- given: earlier_vocabulary
SELECT word_id FROM earlier_vocabulary
WHERE kept
EXCEPT
SELECT word_id FROM vocabulary
WHERE kept

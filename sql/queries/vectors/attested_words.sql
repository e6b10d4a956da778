-- One row for each kept word, as one group.
-- reads: vocabulary
SELECT
    0 AS group_id,
    word_id AS row_id,
    word_id,
    word,
    frequency
FROM vocabulary
WHERE kept

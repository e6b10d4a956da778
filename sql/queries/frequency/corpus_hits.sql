-- One row: a word's hits in the whole corpus, which needs no tokens.
-- reads: vocabulary
SELECT
    0 AS group_id,
    frequency
FROM vocabulary
WHERE word_id = $word_id

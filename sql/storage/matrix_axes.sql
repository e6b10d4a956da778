-- One row for each kept word, in the matrix's order: by frequency, then spelling, never by id.
-- reads: vocabulary
SELECT
    word_id,
    word,
    is_context,
    frequency
FROM vocabulary
WHERE kept
ORDER BY frequency DESC, word ASC

-- The layer that every corpus has: one row for each word, as a type of token.
-- defines: token_types
-- reads: vocabulary
SELECT
    word_id AS type_id,
    word,
    word AS form,
    NULL::VARCHAR AS lemma,
    NULL::VARCHAR AS pos,
    NULL::VARCHAR AS relation,
    frequency
FROM vocabulary

-- One row for each word, as a type of token. Every corpus has this layer.
-- reads: vocabulary
SELECT
    word_id AS type_id,
    word_id,
    word,
    word AS form,
    frequency
FROM vocabulary

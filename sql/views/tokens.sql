-- One row for each token.
-- defines: tokens
-- reads: token_ids vocabulary
SELECT
    token_ids.doc_id,
    token_ids.segment_id,
    token_ids.position,
    vocabulary.word
FROM token_ids
INNER JOIN vocabulary ON token_ids.word_id = vocabulary.word_id

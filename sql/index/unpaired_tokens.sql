-- As column_shares, for the tokens that no window holds: the dropped ones, if gaps are $closed.
-- reads: token_ids vocabulary
SELECT
    token_ids.doc_id,
    token_ids.word_id,
    1 AS tokens,
    0 AS units
FROM token_ids
SEMI JOIN vocabulary ON token_ids.word_id = vocabulary.word_id AND NOT vocabulary.kept
WHERE $closed

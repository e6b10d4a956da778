-- One row for each token: the word that stands at a position of a segment.
-- Tokens are stored as one list of word ids for each segment; this relation hides that.
-- defines: token_ids
-- reads: tokens_by_id
SELECT
    doc_id,
    segment_id,
    generate_subscripts(word_ids, 1) - 1 AS position,
    unnest(word_ids) AS word_id
FROM tokens_by_id

-- One row for each segment, without its dropped words: what gaps = 'close' pairs.
-- defines: closed_segments
-- reads: kept_ids tokens_by_id
SELECT
    tokens_by_id.doc_id,
    tokens_by_id.segment_id,
    [id FOR id IN tokens_by_id.word_ids IF kept_ids.kept[id + 1]] AS word_ids  -- noqa: PRS,RF02
FROM tokens_by_id
CROSS JOIN kept_ids

-- One row for each segment, as windows count it: under gaps = 'close', without its dropped words.
-- defines: paired_segments
-- reads: closed_segments parameters tokens_by_id
SELECT
    tokens_by_id.doc_id,
    tokens_by_id.segment_id,
    tokens_by_id.word_ids
FROM tokens_by_id
WHERE (SELECT parameters.gaps = 'keep' FROM parameters)
UNION ALL
SELECT closed_segments.* FROM closed_segments
WHERE (SELECT parameters.gaps = 'close' FROM parameters)

-- One row for each segment, with the ids of its token_types. `start` is its first position.
-- defines: typed_segments
-- reads: tokens_by_id
SELECT
    doc_id,
    segment_id,
    0 AS start,
    word_ids AS ids,
    clause_starts
FROM tokens_by_id

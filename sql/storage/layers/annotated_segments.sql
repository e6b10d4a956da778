-- As typed_segments, with the ids of annotated_types.
-- reads: tokens_by_id
SELECT
    doc_id,
    segment_id,
    0 AS start,
    coalesce(type_ids, word_ids) AS ids,
    clause_starts
FROM tokens_by_id

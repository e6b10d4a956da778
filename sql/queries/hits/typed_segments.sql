-- One row for each segment, with the types of its tokens: its words, or their annotation.
-- reads: tokens_by_id
SELECT
    doc_id,
    segment_id,
    if($annotated, coalesce(type_ids, word_ids), word_ids) AS ids,
    marks
FROM tokens_by_id

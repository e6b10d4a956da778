-- One row for each hit, with the words of its segment as windows count them, and its first and
-- last place among those, from 1.
-- reads: hits_with_ids
SELECT
    doc_id,
    segment_id,
    position,
    length,
    ids AS word_ids,
    NULL::BIGINT[] AS positions,
    position + 1 AS first_place,
    position + length AS last_place
FROM hits_with_ids

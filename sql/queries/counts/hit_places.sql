-- One row for each hit, as a place for near_tokens.
-- given: hits_in_segments
SELECT
    doc_id,
    segment_id,
    position,
    length,
    COLUMNS('^(slot|slots|row_id)$'),  -- noqa
    word_ids,
    NULL::BIGINT[] AS positions,
    position + 1 AS first_place,
    position + length AS last_place
FROM hits_in_segments

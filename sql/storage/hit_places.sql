-- One row for each hit, with the words of its segment as windows count them, and its first and
-- last place among those, from 1. Hits are gathered first, so that the join copies no long list.
-- reads: hits tokens_by_id
WITH by_segment AS (
    SELECT
        segment_id,
        list({ 'position': position, 'length': length }) AS spans
    FROM hits
    GROUP BY segment_id
),

spread AS (
    SELECT
        tokens_by_id.doc_id,
        tokens_by_id.segment_id,
        tokens_by_id.word_ids,
        unnest(by_segment.spans, recursive := TRUE)
    FROM tokens_by_id
    INNER JOIN by_segment ON tokens_by_id.segment_id = by_segment.segment_id
)

SELECT
    *,
    NULL::BIGINT[] AS positions,
    position + 1 AS first_place,
    position + length AS last_place
FROM spread

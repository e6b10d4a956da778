-- One row for each hit, with its segment's ids. Hits are gathered first, so that the join copies
-- no long list.
-- defines: hits_with_ids
-- reads: hits typed_segments
WITH by_segment AS (
    SELECT
        segment_id,
        list(hits) AS found
    FROM hits
    GROUP BY segment_id
)

SELECT
    typed_segments.ids,
    unnest(by_segment.found, recursive := TRUE)  -- noqa: AL03
FROM typed_segments
INNER JOIN by_segment ON typed_segments.segment_id = by_segment.segment_id

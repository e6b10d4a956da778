-- One row for each hit, with the columns of its segment. Hits are gathered first, so that the join
-- copies no long list. For the same reason, take from such a list with list_select, never a slice.
-- given: hits segments
WITH by_segment AS (
    SELECT
        segment_id,
        list(hits) AS found
    FROM hits
    GROUP BY segment_id
)

SELECT
    segments.* EXCLUDE (segment_id),  -- noqa: RF02
    unnest(by_segment.found, recursive := TRUE)  -- noqa: AL03
FROM segments
INNER JOIN by_segment ON segments.segment_id = by_segment.segment_id

-- The hits that cross no comma, dash or stop.
-- given: clauses hits
WITH bounds AS (
    SELECT
        segment_id,
        start,
        stop
    FROM clauses
    WHERE segment_id IN (SELECT hits.segment_id FROM hits)
)

SELECT hits.* FROM hits
ASOF JOIN bounds ON hits.segment_id = bounds.segment_id AND hits.position >= bounds.start
WHERE hits.position + hits.length <= bounds.stop

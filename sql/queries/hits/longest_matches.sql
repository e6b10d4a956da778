-- The hits as CQP has them: the shortest match from each start, and of those that share an end,
-- only the longest.
-- given: matches
WITH shortest AS (
    SELECT
        segment_id,
        position AS start,
        position + min(length) AS stop
    FROM matches
    GROUP BY segment_id, position
)

SELECT
    segment_id,
    min(start) AS position,
    stop - min(start) AS length
FROM shortest
GROUP BY segment_id, stop

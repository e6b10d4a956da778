-- The first $k hits in reading order, each with the number of all.
-- given: hits
SELECT
    *,
    (SELECT count(every.segment_id) FROM hits AS every) AS total_hits
FROM hits
ORDER BY ALL
LIMIT $k

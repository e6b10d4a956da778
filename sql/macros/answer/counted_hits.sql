-- The first $k hits in reading order, each with the number of all.
-- given: hits
SELECT
    *,
    (SELECT count(*) FROM hits AS every) AS total_hits
FROM hits
ORDER BY ALL
LIMIT $k

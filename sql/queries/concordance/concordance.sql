-- The first $k hits in reading order, each with the number of them all.
-- reads: hits
SELECT
    hits.*,
    count(*) OVER () AS total_hits
FROM hits
ORDER BY ALL
LIMIT $k

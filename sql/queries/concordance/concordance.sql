-- $k hits after the first $skip, each with the number of them all. Ties go in reading order.
-- reads: ordered_hits
SELECT
    *,
    count(*) OVER () AS total_hits
FROM ordered_hits
ORDER BY ALL
LIMIT $k OFFSET $skip

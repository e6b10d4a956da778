-- $k hits after the first $skip, each with the number of them all. Ties go in reading order.
-- given: hits ordered_hits
WITH page AS (
    SELECT * FROM ordered_hits
    ORDER BY ALL
    LIMIT $k OFFSET $skip
)

SELECT
    * EXCLUDE (sort_key),
    row_number() OVER () AS line,
    (SELECT count(*) FROM hits) AS total_hits
FROM page

-- $k of the chosen hits after the first $skip, each with the number of all hits.
-- A $seed shuffles them. Otherwise they go by their columns: any sort key, and then their places.
-- given: chosen_hits hits
WITH page AS (
    SELECT
        if($seed::BIGINT IS NULL, 0, hash(segment_id * 1000003 + position, $seed::BIGINT))
            AS shuffle,
        *
    FROM chosen_hits
    ORDER BY ALL
    LIMIT $k OFFSET $skip
)

SELECT
    * EXCLUDE (shuffle),
    row_number() OVER () AS line,
    (SELECT count(*) FROM hits) AS total_hits
FROM page

-- One row for each segment of document $doc_id within $reach segments of $segment_id, or of its
-- first if that is NULL.
-- reads: segments
WITH numbered AS (
    SELECT
        segment_id,
        text,
        row_number() OVER (ORDER BY segment_id) AS number,
        count(*) OVER () AS total
    FROM segments
    WHERE doc_id = $doc_id
),

centre AS (
    SELECT min(number) AS number FROM numbered
    WHERE segment_id >= coalesce($segment_id, 0)
)

SELECT numbered.*
FROM numbered
INNER JOIN centre ON abs(numbered.number - centre.number) <= $reach
ORDER BY numbered.number

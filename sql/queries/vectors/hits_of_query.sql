-- The hits of one of several queries, with its $row_id.
-- given: hits
SELECT
    $row_id::INTEGER AS row_id,
    segment_id,
    position,
    length
FROM hits

-- As hits_of_words, for the hits of any one query.
-- given: hits
SELECT
    $row_id::INTEGER AS row_id,
    segment_id,
    position,
    length
FROM hits

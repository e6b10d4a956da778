-- One row for each hit, with the query as its word.
-- given: hits
SELECT
    segment_id,
    $label::VARCHAR AS word
FROM hits

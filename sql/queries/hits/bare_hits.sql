-- One row for each hit that has a word, with only its place among the words.
-- given: hits
SELECT
    segment_id,
    position::INTEGER AS position,
    length::INTEGER AS length
FROM hits
WHERE length > 0

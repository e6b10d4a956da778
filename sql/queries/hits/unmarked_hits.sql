-- One row for each hit that was found among words and marks, with its place among the words alone.
-- given: hits_in_segments
SELECT
    segment_id,
    words_before[found.position + 1]::INTEGER AS position,
    (words_before[found.position + found.length + 1] - words_before[found.position + 1])::INTEGER
        AS length,
    found.position AS slot,
    found.length AS slots
FROM hits_in_segments AS found

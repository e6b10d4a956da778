-- One row for each hit. Where marks are no tokens, its slots are its words.
-- given: hits
SELECT
    segment_id,
    position,
    length,
    position AS slot,
    length AS slots
FROM hits

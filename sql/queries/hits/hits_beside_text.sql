-- The hits whose segment has $text, just as that is written.
-- reads: segment_texts
-- given: hits
SELECT
    hits.segment_id,
    hits.position,
    hits.length
FROM hits
INNER JOIN segment_texts ON hits.segment_id = segment_texts.segment_id
WHERE contains(segment_texts.text, $text)

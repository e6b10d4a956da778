-- The rows that belong to some chosen segments.
-- given: chosen segments
SELECT * FROM segments
WHERE segment_id IN (SELECT chosen.segment_id FROM chosen)

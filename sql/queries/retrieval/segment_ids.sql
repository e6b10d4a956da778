-- One row for each of some segments.
-- given: segments
SELECT segment_id FROM segments

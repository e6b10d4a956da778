-- As hit_places, in segments whose gaps are closed.
-- given: hits_in_segments
SELECT
    * EXCLUDE (kept_before),
    kept_before[position + 1] + 1 AS first_place,
    kept_before[position + length + 1] AS last_place
FROM hits_in_segments

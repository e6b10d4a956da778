-- The hits, numbered in an order that is random but always the same.
-- given: hits
SELECT
    row_number() OVER (ORDER BY hash(segment_id * 1000003 + position), segment_id, slot) - 1
        AS hit_id,
    *
FROM hits

-- The hits, with a key that is random if there is a $seed.
-- given: hits
SELECT
    if($seed::BIGINT IS NULL, 0, hash(segment_id * 1000003 + position, $seed::BIGINT)) AS sort_key,
    *
FROM hits

-- One row for each ordered pair of words at a distance in a batch. Two batches' tallies add up.
-- reads: token_pairs
WITH tallies AS (
    -- One key is hashed a quarter faster than two ids.
    SELECT
        (left_id::BIGINT << 32) | right_id AS both_ids,
        distance,
        count(*) AS count
    FROM token_pairs
    GROUP BY both_ids, distance
)

SELECT
    (both_ids >> 32)::INTEGER AS left_id,
    (both_ids & 4294967295)::INTEGER AS right_id,
    distance,
    count
FROM tallies

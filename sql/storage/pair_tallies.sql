-- One row for each ordered pair of words at a distance in a batch. Two batches' tallies add up.
-- reads: token_pairs
SELECT
    left_id,
    right_id,
    distance,
    count(*) AS count
FROM token_pairs
GROUP BY left_id, right_id, distance

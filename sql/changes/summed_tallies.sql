-- One row for each ordered pair of words at a distance, from the tallies of many batches.
-- reads: pairs_by_id
SELECT
    left_id,
    right_id,
    distance,
    sum(count)::BIGINT AS count
FROM pairs_by_id
GROUP BY left_id, right_id, distance

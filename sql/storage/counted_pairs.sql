-- The pairs, in rows that are to be summed. They are made from the tokens whenever they are read.
-- Only a corpus without its text has none, and stores their tallies instead.
-- defines: counted_pairs
-- reads: distance_weights pairs_by_id token_pairs
SELECT
    left_id,
    right_id,
    distance,
    1::BIGINT AS count,
    left_units,
    right_units
FROM token_pairs
UNION ALL
SELECT
    pairs_by_id.left_id,
    pairs_by_id.right_id,
    pairs_by_id.distance,
    pairs_by_id.count,
    distance_weights.left_units,
    distance_weights.right_units
FROM pairs_by_id
INNER JOIN distance_weights ON pairs_by_id.distance = distance_weights.distance

-- As placed_pairs, for the upper triangle of a symmetric matrix, in one pass over the pairs.
-- Only a word with itself has both its cells there.
-- reads: counted_pairs
SELECT
    least(left_id, right_id) AS word_id,
    greatest(left_id, right_id) AS context_id,
    count * right_units * (1 + (left_id = right_id)::INTEGER) AS units
FROM counted_pairs

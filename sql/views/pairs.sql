-- One row for each ordered pair of words at a distance.
-- defines: pairs
-- reads: counted_pairs vocabulary
SELECT
    left_words.word AS left_word,
    right_words.word AS right_word,
    counted_pairs.distance::INTEGER AS distance,
    sum(counted_pairs.count)::BIGINT AS count
FROM counted_pairs
INNER JOIN vocabulary AS left_words ON counted_pairs.left_id = left_words.word_id
INNER JOIN vocabulary AS right_words ON counted_pairs.right_id = right_words.word_id
GROUP BY left_words.word, right_words.word, counted_pairs.distance

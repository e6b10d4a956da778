-- One row for each ordered pair of words at a distance.
-- defines: pairs
-- reads: pairs_by_id vocabulary
SELECT
    left_words.word AS left_word,
    right_words.word AS right_word,
    pairs_by_id.distance::INTEGER AS distance,
    pairs_by_id.count
FROM pairs_by_id
INNER JOIN vocabulary AS left_words ON pairs_by_id.left_id = left_words.word_id
INNER JOIN vocabulary AS right_words ON pairs_by_id.right_id = right_words.word_id

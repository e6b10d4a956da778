-- One row for each two kept words that stand side by side often enough, against their frequencies.
-- reads: pairs_by_id vocabulary
SELECT
    first_words.word || ' ' || second_words.word AS phrase,
    pairs_by_id.count::DOUBLE AS count,
    first_words.frequency::DOUBLE AS row_total,
    second_words.frequency::DOUBLE AS column_total,
    (SELECT sum(vocabulary.frequency)::DOUBLE FROM vocabulary) AS grand_total
FROM pairs_by_id
INNER JOIN vocabulary AS first_words ON pairs_by_id.left_id = first_words.word_id
INNER JOIN vocabulary AS second_words ON pairs_by_id.right_id = second_words.word_id
WHERE
    pairs_by_id.distance = 1
    AND pairs_by_id.count >= $min_pair_count
    AND first_words.kept
    AND second_words.kept

-- The pairs of two kept words: all that a corpus without its text stores.
-- reads: vocabulary
-- given: all_pairs
WITH kept_words AS (
    SELECT word_id FROM vocabulary
    WHERE kept
)

SELECT all_pairs.* FROM all_pairs
WHERE
    all_pairs.left_id IN (SELECT kept_words.word_id FROM kept_words)
    AND all_pairs.right_id IN (SELECT kept_words.word_id FROM kept_words)

-- The pairs of words that have five uses each. Those of rarer ones would spell out their sentences.
-- reads: vocabulary
-- given: all_pairs
WITH common AS (
    SELECT word_id FROM vocabulary
    WHERE frequency >= 5
)

SELECT * FROM all_pairs
WHERE
    left_id IN (SELECT common.word_id FROM common)
    AND right_id IN (SELECT common.word_id FROM common)

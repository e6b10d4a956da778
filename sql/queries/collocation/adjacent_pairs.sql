-- As pairs_by_id, for words that stand side by side. A word that is rarer than $min_pair_count is
-- in no pair as common as that, and is left out before the counting.
-- reads: tokens_by_id vocabulary
WITH adjacent AS (
    SELECT
        unnest(array_slice(word_ids, 1, -2)) AS left_id,
        unnest(array_slice(word_ids, 2, -1)) AS right_id
    FROM tokens_by_id
),

common AS (
    SELECT word_id FROM vocabulary
    WHERE kept AND frequency >= $min_pair_count
)

SELECT
    adjacent.left_id,
    adjacent.right_id,
    1 AS distance,
    count(*) AS count
FROM adjacent
SEMI JOIN common AS lefts ON adjacent.left_id = lefts.word_id
SEMI JOIN common AS rights ON adjacent.right_id = rights.word_id
GROUP BY adjacent.left_id, adjacent.right_id

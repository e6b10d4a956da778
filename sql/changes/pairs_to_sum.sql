-- What the cells lack once a batch is added ($sign 1) or taken away (-1): its pairs of two words
-- that were kept before, and every stored pair of a word that is newly kept.
-- reads: pairs_by_id vocabulary
-- given: changed_pairs earlier_vocabulary
WITH gained AS (
    SELECT word_id FROM vocabulary
    WHERE kept
    EXCEPT
    SELECT word_id FROM earlier_vocabulary
    WHERE kept
)

SELECT changed_pairs.* REPLACE ($sign * changed_pairs.count AS count) FROM changed_pairs
WHERE
    changed_pairs.left_id NOT IN (SELECT gained.word_id FROM gained)
    AND changed_pairs.right_id NOT IN (SELECT gained.word_id FROM gained)
UNION ALL
SELECT pairs_by_id.* FROM pairs_by_id
WHERE pairs_by_id.left_id IN (SELECT gained.word_id FROM gained)
UNION ALL
SELECT pairs_by_id.* FROM pairs_by_id
WHERE
    pairs_by_id.right_id IN (SELECT gained.word_id FROM gained)
    AND pairs_by_id.left_id NOT IN (SELECT gained.word_id FROM gained)

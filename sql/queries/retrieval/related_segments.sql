-- One row for each of the $k segments most related to a text. PMI adds up over tokens; dividing by
-- the length of the segment's summed vector leaves a score from -1 to 1 that no length favours.
-- reads: token_ids
-- given: segment_lengths word_scores
WITH sums AS (
    SELECT
        token_ids.segment_id,
        sum(word_scores.score) AS total
    FROM token_ids
    INNER JOIN word_scores ON token_ids.word_id = word_scores.word_id
    GROUP BY token_ids.segment_id
)

SELECT
    sums.segment_id,
    sums.total / segment_lengths.length AS score
FROM sums
INNER JOIN segment_lengths ON sums.segment_id = segment_lengths.segment_id
WHERE segment_lengths.length > 0
ORDER BY score DESC, sums.segment_id ASC
LIMIT $k

-- One row for each of the $k segments most related to a text. PMI adds up over tokens; dividing by
-- the length of the segment's summed vector leaves a score from -1 to 1 that no length favours.
WITH batch_tokens AS (
    SELECT
        segment_id,
        unnest(word_ids) AS word_id
    FROM batch
),

sums AS (
    SELECT
        batch_tokens.segment_id,
        sum(word_scores.score) AS total
    FROM batch_tokens
    INNER JOIN word_scores ON batch_tokens.word_id = word_scores.word_id
    GROUP BY batch_tokens.segment_id
),

best AS (
    SELECT
        sums.segment_id,
        sums.total / segment_lengths.length AS score
    FROM sums
    INNER JOIN segment_lengths ON sums.segment_id = segment_lengths.segment_id
    WHERE segment_lengths.length > 0
    ORDER BY score DESC, sums.segment_id ASC
    LIMIT $k
)

SELECT
    segments.doc_id,
    segments.segment_id,
    segments.text,
    best.score
FROM best
INNER JOIN segments ON best.segment_id = segments.segment_id
ORDER BY best.score DESC, segments.segment_id ASC

-- One row for each of the $k segments most related to a text.
WITH scores AS (
    SELECT
        vocabulary.word_id,
        word_scores.score,
        word_scores.length
    FROM word_scores
    INNER JOIN vocabulary ON word_scores.word = vocabulary.word
),

batch_tokens AS (
    SELECT
        segment_id,
        unnest(word_ids) AS word_id
    FROM batch
),

best AS (
    SELECT
        batch_tokens.segment_id,
        sum(scores.score) / sum(scores.length) AS score
    FROM batch_tokens
    INNER JOIN scores ON batch_tokens.word_id = scores.word_id
    GROUP BY batch_tokens.segment_id
    ORDER BY score DESC, batch_tokens.segment_id ASC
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

-- One row for each segment of a batch, without its dropped words: what gaps = 'close' pairs.
WITH batch_tokens AS (
    SELECT
        * EXCLUDE (word_ids),
        unnest(word_ids) AS word_id,
        generate_subscripts(word_ids, 1) AS position
    FROM batch
),

kept_tokens AS (
    SELECT batch_tokens.*
    FROM batch_tokens
    INNER JOIN vocabulary ON batch_tokens.word_id = vocabulary.word_id
    WHERE vocabulary.kept
)

SELECT
    * EXCLUDE (word_id, position),
    list(word_id ORDER BY position) AS word_ids
FROM kept_tokens
GROUP BY ALL

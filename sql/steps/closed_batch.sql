-- One row for each segment of a batch, without its dropped words: what gaps = 'close' pairs.
WITH batch_tokens AS (
    SELECT
        * EXCLUDE (word_ids),
        unnest(word_ids) AS word_id,
        generate_subscripts(word_ids, 1) AS position
    FROM batch
)

SELECT
    batch_tokens.* EXCLUDE (word_id, position),
    list(batch_tokens.word_id ORDER BY batch_tokens.position) AS word_ids
FROM batch_tokens
WHERE batch_tokens.word_id IN (
    SELECT vocabulary.word_id FROM vocabulary
    WHERE vocabulary.kept
)
GROUP BY ALL

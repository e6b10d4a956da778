-- One row for each word of a batch of whole documents. The tallies of two batches add up.
WITH batch_tokens AS (
    SELECT
        doc_id,
        unnest(word_ids) AS word_id
    FROM batch
)

SELECT
    word_id,
    count(*) AS frequency,
    count(DISTINCT doc_id) AS document_count
FROM batch_tokens
GROUP BY word_id

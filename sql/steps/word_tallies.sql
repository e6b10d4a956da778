-- One row for each word of a batch of whole documents. The tallies of two batches add up.
WITH batch_tokens AS (
    SELECT
        doc_id,
        unnest(word_ids) AS word_id
    FROM batch
),

by_document AS (
    SELECT
        word_id,
        count(*) AS frequency
    FROM batch_tokens
    GROUP BY doc_id, word_id
)

SELECT
    word_id,
    sum(frequency)::BIGINT AS frequency,
    count(*) AS document_count
FROM by_document
GROUP BY word_id

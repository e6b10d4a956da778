-- One row for each word of some whole documents. The tallies of two batches add up.
-- reads: token_ids
WITH by_document AS (
    SELECT
        word_id,
        count(*) AS frequency
    FROM token_ids
    GROUP BY doc_id, word_id
)

SELECT
    word_id,
    sum(frequency)::BIGINT AS frequency,
    count(*) AS document_count
FROM by_document
GROUP BY word_id

-- The documents and the vocabulary disagree about the number of tokens.
-- reads: documents vocabulary
WITH sums AS (
    SELECT
        (SELECT sum(token_count) FROM documents) AS in_documents,
        (SELECT sum(frequency) FROM vocabulary) AS in_vocabulary
)

SELECT * FROM sums
WHERE in_documents IS DISTINCT FROM in_vocabulary

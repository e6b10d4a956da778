-- One row: the documents that are on both sides, and the tokens of the smaller side.
-- reads: documents selected_documents
WITH sized AS (
    SELECT
        selected_documents.doc_id,
        selected_documents.group_id,
        documents.token_count
    FROM selected_documents
    INNER JOIN documents ON selected_documents.doc_id = documents.doc_id
)

SELECT
    count(*) - count(DISTINCT doc_id) AS overlap,
    least(sum(token_count * group_id), sum(token_count * (1 - group_id))) AS tokens
FROM sized

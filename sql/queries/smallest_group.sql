-- One row: the tokens in the smallest group.
SELECT sum(documents.token_count) AS tokens
FROM selected_documents
INNER JOIN documents ON selected_documents.doc_id = documents.doc_id
GROUP BY selected_documents.group_id
ORDER BY tokens
LIMIT 1

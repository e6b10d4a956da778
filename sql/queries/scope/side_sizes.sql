-- One row: the documents that are on both sides, and the tokens of the smaller side and of neither.
-- reads: documents
-- given: selected_documents
SELECT
    count(*) - count(DISTINCT doc_id) AS overlap,
    least(sum(token_count * group_id), sum(token_count * (1 - group_id))) AS tokens,
    (SELECT sum(documents.token_count) FROM documents) - sum(token_count) AS tokens_left_out
FROM selected_documents

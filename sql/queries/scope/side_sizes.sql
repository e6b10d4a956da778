-- One row: the documents that are on both sides or on neither, and the tokens of the smaller side.
-- reads: documents
-- given: selected_documents
SELECT
    count(*) - count(DISTINCT doc_id) AS overlap,
    least(sum(token_count * group_id), sum(token_count * (1 - group_id))) AS tokens,
    (SELECT count(*) FROM documents) - count(*) AS documents_left_out,
    (SELECT sum(documents.token_count) FROM documents) - sum(token_count) AS tokens_left_out
FROM selected_documents

-- One row for each source in each group.
-- given: selected_documents
SELECT
    group_id,
    source_id,
    sum(token_count)::BIGINT AS tokens
FROM selected_documents
GROUP BY group_id, source_id

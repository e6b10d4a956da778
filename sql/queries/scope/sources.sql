-- One row for each source in each group, with its share of the group's text.
-- given: selected_documents
SELECT
    group_id,
    source_id,
    any_value(source) AS source,
    sum(token_count)::BIGINT AS tokens,
    tokens / nullif(sum(tokens) OVER (PARTITION BY group_id), 0) AS text_share
FROM selected_documents
GROUP BY group_id, source_id

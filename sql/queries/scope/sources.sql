-- One row for each source in each group, with its size in tokens and its share of the group's text.
-- A source that has no name is the document doc_id.
-- given: selected_documents
SELECT
    group_id,
    source_id,
    any_value(source)::VARCHAR AS source,
    min(doc_id) AS doc_id,
    sum(token_count)::DOUBLE AS size,
    size / nullif(sum(size) OVER (PARTITION BY group_id), 0) AS text_share
FROM selected_documents
GROUP BY group_id, source_id

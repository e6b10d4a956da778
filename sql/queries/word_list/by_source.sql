-- One row for each word in each source of each group.
-- defines: listed_by_source
-- reads: listed selected_documents
SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    listed.word,
    sum(listed.frequency)::BIGINT AS frequency
FROM listed
INNER JOIN selected_documents ON listed.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id, listed.word

-- One row for each word in each source of each group.
-- given: counts selected_documents
SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    counts.word,
    sum(counts.count)::BIGINT AS count
FROM counts
INNER JOIN selected_documents ON counts.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id, counts.word

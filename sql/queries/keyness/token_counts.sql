-- One row for each word in each source on each side: its tokens there.
-- reads: selected_documents token_ids
SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    token_ids.word_id,
    count(*)::DOUBLE AS count
FROM token_ids
INNER JOIN selected_documents ON token_ids.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id, token_ids.word_id

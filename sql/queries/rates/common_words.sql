-- Those of some words that are among the $k commonest of them in a group, ties included.
-- reads: document_counts
-- given: selected_documents types
WITH common AS (
    SELECT document_counts.word_id
    FROM document_counts
    INNER JOIN selected_documents ON document_counts.doc_id = selected_documents.doc_id
    WHERE document_counts.word_id IN (SELECT types.word_id FROM types)
    GROUP BY selected_documents.group_id, document_counts.word_id
    QUALIFY rank() OVER (
        PARTITION BY selected_documents.group_id ORDER BY sum(document_counts.count) DESC
    ) <= coalesce($k, 1e18)
)

SELECT * FROM types
WHERE word_id IN (SELECT common.word_id FROM common)

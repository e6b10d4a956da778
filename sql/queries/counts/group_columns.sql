-- One row for each of some contexts in each group: the total of its column there, or its frequency.
-- reads: distance_weights document_counts
-- given: contexts selected_documents
SELECT
    selected_documents.group_id,
    document_counts.word_id AS context_id,
    sum(if($by_frequency, document_counts.count, document_counts.column_units))
    / if($by_frequency, 1, (SELECT any_value(distance_weights.weight_scale) FROM distance_weights))
        AS column_total
FROM document_counts
INNER JOIN selected_documents ON document_counts.doc_id = selected_documents.doc_id
WHERE document_counts.word_id IN (SELECT contexts.context_id FROM contexts)
GROUP BY selected_documents.group_id, document_counts.word_id

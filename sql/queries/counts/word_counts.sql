-- One row for each of some words in each document, from the index. A $label makes them one word.
-- reads: document_counts
-- given: types
SELECT
    document_counts.doc_id,
    coalesce($label::VARCHAR, types.word) AS word,
    sum(document_counts.count)::BIGINT AS count
FROM document_counts
INNER JOIN types ON document_counts.word_id = types.word_id
GROUP BY ALL

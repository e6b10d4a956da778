-- One row for each segment of the documents $first_doc to $last_doc. A document's text is its
-- segments' texts and endings, in order.
SELECT
    doc_id,
    text || ending AS text,
    given_tokens
FROM segment_texts
WHERE doc_id BETWEEN $first_doc AND $last_doc
ORDER BY segment_id

-- One row for each piece of $chunk tokens of a document, or for each document.
-- reads: documents
SELECT
    doc_id,
    unnest(range(coalesce(ceil(token_count / $chunk::BIGINT)::BIGINT, 1))) AS chunk
FROM documents
ORDER BY doc_id, chunk

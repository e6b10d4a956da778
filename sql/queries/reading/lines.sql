-- One row for each line of a concordance, with its document's metadata.
-- reads: documents
-- given: shown_hits
SELECT
    $columns,  -- noqa: AL03
    documents.source_path,
    shown_hits.segment_id,
    shown_hits.position::BIGINT AS position,
    shown_hits.total_hits
FROM shown_hits
INNER JOIN documents ON shown_hits.doc_id = documents.doc_id
ORDER BY shown_hits.line

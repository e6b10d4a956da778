-- Take the counts of some documents out of the index.
-- reads: document_counts
-- given: chosen
DELETE FROM document_counts
WHERE doc_id IN (SELECT chosen.doc_id FROM chosen)

-- As tokens_by_id, for some documents.
-- reads: tokens_by_id
-- given: chosen
SELECT * FROM tokens_by_id
WHERE doc_id IN (SELECT chosen.doc_id FROM chosen)

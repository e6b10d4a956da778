-- The rows of a relation that belong to the chosen documents.
-- given: chosen relation
SELECT * FROM relation
WHERE doc_id IN (SELECT chosen.doc_id FROM chosen)

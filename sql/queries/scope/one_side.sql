-- One row for each document on the side $side of a comparison.
-- given: selected_documents
SELECT * FROM selected_documents
WHERE group_id = $side

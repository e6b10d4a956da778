-- One row for each document on the side $side of a comparison.
-- reads: selected_documents
SELECT * FROM selected_documents
WHERE group_id = $side

-- One row: the number of values that a column of the documents has.
-- reads: documents
SELECT count(DISTINCT nullif(trim(($column)::VARCHAR), '')) AS sources FROM documents

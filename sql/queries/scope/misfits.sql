-- One row for each value of a column of text that is not spelt as $shape says.
-- reads: documents
SELECT DISTINCT $column AS misfit FROM documents
WHERE NOT regexp_full_match($column, $shape)
ORDER BY try_cast(misfit AS DOUBLE) IS NOT NULL, misfit

-- Those of the selected documents that have a value for every covariate.
-- given: selected_documents
SELECT * FROM selected_documents
WHERE COLUMNS('^covariate_')::VARCHAR NOT IN ('', 'nan', 'inf', '-inf', 'infinity', '-infinity')

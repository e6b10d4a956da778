-- Some hits, each with its document's row as one value, whatever that row's columns are called.
-- reads: documents
-- given: cut_lines
SELECT
    cut_lines.*,
    about.source_path,
    about  -- noqa: RF02
FROM cut_lines
INNER JOIN (SELECT COLUMNS(*) FROM documents) AS about ON cut_lines.doc_id = about.doc_id  -- noqa

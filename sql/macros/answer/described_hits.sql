-- Some hits, each with its document's row as one value, whatever that row's columns are called.
-- reads: documents
-- given: cut_lines
-- noqa: disable=RF02,RF05
SELECT
    cut_lines.*,
    "its document".source_path,
    "its document"
FROM cut_lines
INNER JOIN documents AS "its document" ON cut_lines.doc_id = "its document".doc_id

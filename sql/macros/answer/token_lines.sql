-- One row for each token, as a line of a concordance.
-- given: cut_lines document_names
SELECT
    cut_lines.word,
    cut_lines."left",
    cut_lines.match,
    cut_lines."right",
    document_names.name AS document,
    cut_lines.doc_id,
    cut_lines.segment_id,
    cut_lines.position::BIGINT AS position
FROM cut_lines
INNER JOIN document_names ON cut_lines.doc_id = document_names.doc_id

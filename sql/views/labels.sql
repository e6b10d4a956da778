-- One row for each label that a coder gave to a line of a sample.
-- defines: labels
-- reads: stored_labels
SELECT
    name,
    line,
    doc_id,
    label,
    weight,
    coder
FROM stored_labels

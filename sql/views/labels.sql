-- One row for each label of each line that was stored under a name.
-- defines: labels
-- reads: stored_labels
SELECT
    name,
    line,
    doc_id,
    label,
    weight
FROM stored_labels

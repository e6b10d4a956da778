-- One row for each stored label that some new ones would replace with another.
-- reads: stored_labels
-- given: new_labels
SELECT
    stored_labels.line,
    stored_labels.label
FROM stored_labels
SEMI JOIN new_labels
    ON stored_labels.name = new_labels.name AND stored_labels.line = new_labels.line
ANTI JOIN new_labels AS same
    ON stored_labels.line = same.line AND stored_labels.label = same.label
ORDER BY stored_labels.line

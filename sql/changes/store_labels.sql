-- Give some lines new labels. The other lines of that name keep theirs.
-- reads: stored_labels
-- given: new_labels
DELETE FROM stored_labels
WHERE (name, line) IN (
    SELECT
        new_labels.name,
        new_labels.line
    FROM new_labels
);

INSERT INTO stored_labels BY NAME (SELECT * FROM new_labels);

-- One row for each label that is stored under $name, or under any name.
-- reads: stored_labels
SELECT * FROM stored_labels
WHERE name = coalesce($name, name)

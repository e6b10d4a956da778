-- Forget the lines and the labels of some samples.
-- reads: sample_lines stored_labels
-- given: names
DELETE FROM sample_lines
WHERE name IN (SELECT names.name FROM names);

DELETE FROM stored_labels
WHERE name IN (SELECT names.name FROM names);

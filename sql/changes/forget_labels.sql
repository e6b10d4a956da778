-- Forget the labels of $name, which are about to be stored anew.
-- reads: stored_labels
DELETE FROM stored_labels
WHERE name = $name

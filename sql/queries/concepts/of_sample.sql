-- The lines or the labels of the sample $name.
-- given: relation
SELECT * FROM relation
WHERE name = $name

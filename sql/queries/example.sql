-- One row of a relation.
SELECT * FROM relation
LIMIT 1

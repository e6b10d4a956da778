-- One row of a relation.
SELECT * FROM relation
ORDER BY ALL
LIMIT 1

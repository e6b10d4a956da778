-- One row of a relation.
-- reads: relation
SELECT * FROM relation
ORDER BY ALL
LIMIT 1

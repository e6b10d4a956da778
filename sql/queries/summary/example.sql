-- One row of a relation.
-- given: relation
SELECT * FROM relation
ORDER BY ALL
LIMIT 1

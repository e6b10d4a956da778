-- The $problem, if a relation has no row.
-- given: relation
SELECT
    'problem' AS name,
    $problem AS value
FROM relation
HAVING count(*) = 0

-- The rows of a relation whose $key is in one range.
-- given: relation
SELECT * FROM relation
WHERE $key BETWEEN $first_key AND $last_key

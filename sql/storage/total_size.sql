-- One row: the sum of $size over a relation.
-- given: relation
SELECT coalesce(sum($size), 0) AS size FROM relation

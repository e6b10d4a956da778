-- One row: a digest of some columns of a relation, whatever the order of its rows.
-- given: relation
SELECT coalesce(sum(md5_number_lower(each_row::VARCHAR)), 0)::VARCHAR AS digest  -- noqa: RF02
FROM (SELECT $columns FROM relation) AS each_row  -- noqa: AL03, ST05

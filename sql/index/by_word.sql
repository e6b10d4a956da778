-- The rows of an index table in their stored order, which lets DuckDB skip all but a word's own.
-- given: unsorted
SELECT * FROM unsorted
ORDER BY word_id, $then  -- noqa: AM06

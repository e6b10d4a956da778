-- Segments in the order that lets DuckDB skip all but those that it looks for.
-- given: unsorted
SELECT * FROM unsorted
ORDER BY segment_id

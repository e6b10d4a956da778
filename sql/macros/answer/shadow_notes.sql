-- A problem for each temporary relation that DuckDB would read in the place of one of $names.
WITH temporary_names AS (
    SELECT table_name AS own FROM duckdb_tables()
    WHERE temporary
    UNION ALL
    SELECT view_name AS own FROM duckdb_views()
    WHERE temporary
)

SELECT
    'problem' AS name,
    format('Your temporary {} hides that of the corpus. Give yours another name.', own) AS value
FROM temporary_names
WHERE list_contains($names, lower(own))

-- One row for each table and view in the file.
SELECT
    lower(table_name) AS name,
    TRUE AS is_table,
    comment
FROM duckdb_tables()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT temporary
UNION ALL
SELECT
    lower(view_name) AS name,
    FALSE AS is_table,
    comment
FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal

-- One row for each table, view and macro in the file, in any schema.
SELECT
    schema_name,
    table_name AS name,
    'table' AS kind,
    comment,
    sql AS definition
FROM duckdb_tables()
WHERE database_name = current_database()
UNION ALL
SELECT
    schema_name,
    view_name AS name,
    'view' AS kind,
    comment,
    sql AS definition
FROM duckdb_views()
WHERE database_name = current_database() AND NOT internal
UNION ALL
SELECT
    schema_name,
    function_name AS name,
    'macro' AS kind,
    comment,
    macro_definition AS definition
FROM duckdb_functions()
WHERE database_name = current_database() AND NOT internal
ORDER BY schema_name, name

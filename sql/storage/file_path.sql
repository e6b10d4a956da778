-- One row: the corpus's file, or NULL if it is in memory, and the name that DuckDB gives it.
SELECT
    path,
    database_name
FROM duckdb_databases()
WHERE database_name = current_database()

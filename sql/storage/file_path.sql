-- One row: the corpus's file, or NULL if it is in memory.
SELECT path FROM duckdb_databases()
WHERE database_name = current_database()

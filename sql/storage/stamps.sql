-- The views by which macros know their file. They have the comment $comment.
SELECT view_name FROM duckdb_views()
WHERE database_name = current_database() AND schema_name = 'internal' AND comment = $comment

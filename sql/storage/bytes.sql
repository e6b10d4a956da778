-- One row: a size such as '2GB', in bytes. Without one, DuckDB's own share of the machine's memory.
SELECT parse_formatted_bytes(coalesce($size::VARCHAR, current_setting('memory_limit'))) AS bytes

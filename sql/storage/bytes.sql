-- One row: a size such as '2GB', in bytes.
SELECT parse_formatted_bytes($size::VARCHAR) AS bytes

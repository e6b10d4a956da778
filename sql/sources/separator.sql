-- One row: the separator that DuckDB finds in a CSV file.
SELECT delimiter
FROM sniff_csv($path, header = TRUE, all_varchar = TRUE, quote = '"', escape = '"', comment = '')

-- One row for each row of a CSV file, every cell as written. Nothing is guessed or skipped.
SELECT * FROM read_csv(
    $path,
    auto_detect = FALSE,
    header = TRUE,
    skip = $skip,
    delim = $separator,
    quote = '"',
    escape = '"',
    columns = $columns,
    strict_mode = TRUE,
    null_padding = TRUE,  -- for lines of spaces; short rows have been refused already
    parallel = FALSE,
    max_line_size = $row_bytes,
    buffer_size = $row_bytes
)

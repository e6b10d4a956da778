-- The cells in bands of rows, and within a band by column. A row of a symmetric matrix is stored
-- partly as a column, and this order lets DuckDB skip most of the table for either part.
-- given: cells
SELECT * FROM cells
ORDER BY floor(log2(word_id + 1))::BIGINT * 4294967296 + context_id

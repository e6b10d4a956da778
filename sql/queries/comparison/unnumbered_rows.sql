-- Rows without the numbers that they were tested under.
-- given: numbered
SELECT * EXCLUDE (row_id) FROM numbered

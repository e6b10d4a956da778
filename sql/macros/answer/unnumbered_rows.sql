-- Some rows, which are to be numbered anew.
-- given: numbered
SELECT * EXCLUDE (row_id) FROM numbered

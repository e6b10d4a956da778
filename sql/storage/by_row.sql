-- Some cells in the order of their rows.
-- given: cells
SELECT * FROM cells
ORDER BY word_id

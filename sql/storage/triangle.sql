-- The cells to store: all of them, or the upper triangle of a $symmetric matrix.
-- given: cells
SELECT * FROM cells
WHERE word_id <= context_id OR NOT $symmetric

-- The cells of some text, as the changes that take it out of the matrix.
-- given: cells
SELECT * REPLACE (-units AS units) FROM cells

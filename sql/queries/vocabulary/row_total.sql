-- One row: the sum of a kept word's row of the matrix.
-- reads: marginals_by_id
SELECT row_total FROM marginals_by_id
WHERE word_id = $word_id

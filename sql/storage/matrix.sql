-- One row for each stored cell of the matrix $space.
-- reads: stored_cells
SELECT
    word_id,
    context_id,
    value / scale AS value
FROM stored_cells
WHERE space = $space

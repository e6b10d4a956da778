-- One row for each non-zero cell of the count matrix.
-- defines: count_cells
-- reads: mirrored_cells
SELECT
    word_id,
    context_id,
    value AS units
FROM mirrored_cells
WHERE space = 'counts'

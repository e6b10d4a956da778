-- One row for each positive cell of the PPMI matrix.
-- defines: ppmi_cells
-- reads: mirrored_cells
SELECT
    word_id,
    context_id,
    value AS ppmi
FROM mirrored_cells
WHERE space = 'ppmi'

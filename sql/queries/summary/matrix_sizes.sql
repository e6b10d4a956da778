-- One row: how many cells of each matrix are not zero. For PPMI, that takes scoring them all.
-- reads: count_cells ppmi_cells
SELECT
    (SELECT count(*) FROM count_cells) AS cells,
    (SELECT count(*) FROM ppmi_cells) AS ppmi_cells

-- One row for each positive cell of the PPMI matrix.
-- defines: ppmi_cells
-- reads: smoothed_pmi
SELECT
    word_id,
    context_id,
    ppmi
FROM smoothed_pmi
WHERE ppmi > 0

-- Cells whose stored ppmi is not the positive part of their shifted pmi.
-- reads: ppmi_cells smoothed_pmi
SELECT
    smoothed_pmi.word_id,
    smoothed_pmi.context_id,
    smoothed_pmi.pmi,
    ppmi_cells.ppmi
FROM smoothed_pmi
FULL JOIN ppmi_cells
    ON smoothed_pmi.word_id = ppmi_cells.word_id AND smoothed_pmi.context_id = ppmi_cells.context_id
WHERE abs(coalesce(ppmi_cells.ppmi, 0) - coalesce(smoothed_pmi.ppmi, 0)) > 1e-8

-- Cells whose stored ppmi is not the positive part of their shifted pmi.
SELECT
    pmi_by_id.word_id,
    pmi_by_id.context_id,
    pmi_by_id.pmi,
    ppmi_cells.ppmi
FROM pmi_by_id
FULL JOIN ppmi_cells
    ON pmi_by_id.word_id = ppmi_cells.word_id AND pmi_by_id.context_id = ppmi_cells.context_id
CROSS JOIN parameters
WHERE abs(coalesce(ppmi_cells.ppmi, 0) - greatest(pmi_by_id.pmi - ln(parameters.shift), 0)) > 1e-8

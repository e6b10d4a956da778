-- One row for each non-zero cell, with the totals that every score is made of.
-- defines: contingency
-- reads: count_cells marginals_by_id parameters totals
SELECT
    count_cells.word_id,
    count_cells.context_id,
    count_cells.units / parameters.weight_scale AS count,
    words.row_total,
    contexts.column_total,
    totals.grand_total,
    contexts.smoothed_total,
    totals.smoothed_grand_total
FROM count_cells
INNER JOIN marginals_by_id AS words ON count_cells.word_id = words.word_id
INNER JOIN marginals_by_id AS contexts ON count_cells.context_id = contexts.word_id
CROSS JOIN parameters
CROSS JOIN totals

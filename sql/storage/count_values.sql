-- One row for each non-zero cell of the count matrix, as Python takes it.
-- reads: count_cells parameters
SELECT
    count_cells.word_id,
    count_cells.context_id,
    count_cells.units / parameters.weight_scale AS value
FROM count_cells
CROSS JOIN parameters

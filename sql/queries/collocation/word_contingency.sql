-- One row for each context of some words taken as one word, in the whole corpus.
-- reads: count_cells marginals_by_id parameters totals
-- given: types
WITH summed_rows AS (
    SELECT
        count_cells.context_id,
        sum(count_cells.units) AS units
    FROM count_cells
    WHERE count_cells.word_id IN (SELECT types.word_id FROM types)
    GROUP BY count_cells.context_id
)

SELECT
    0 AS group_id,
    summed_rows.context_id,
    summed_rows.units / parameters.weight_scale AS count,
    (SELECT sum(whole.units) FROM summed_rows AS whole) / parameters.weight_scale AS row_total,
    marginals_by_id.column_total,
    totals.grand_total
FROM summed_rows
INNER JOIN marginals_by_id ON summed_rows.context_id = marginals_by_id.word_id
CROSS JOIN parameters
CROSS JOIN totals
WHERE summed_rows.units / parameters.weight_scale >= $min_pair_count

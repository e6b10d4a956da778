-- One row for each context in each group, against $word_ids taken as one word.
-- Every total is the group's own, as if the group were the whole corpus.
WITH column_sums AS (
    SELECT
        group_id,
        context_id,
        sum(if(list_contains($word_ids::INTEGER[], word_id), units, 0)) AS units,
        sum(units) AS column_units
    FROM weighted_pairs
    GROUP BY group_id, context_id
)

SELECT
    column_sums.group_id,
    column_sums.context_id,
    column_sums.units / parameters.weight_scale AS count,
    sum(column_sums.units) OVER whole_group / parameters.weight_scale AS row_total,
    column_sums.column_units / parameters.weight_scale AS column_total,
    sum(column_sums.column_units) OVER whole_group / parameters.weight_scale AS grand_total
FROM column_sums
CROSS JOIN parameters
WINDOW whole_group AS (PARTITION BY column_sums.group_id)

-- One row for each context in each group, against $word_ids taken as one word.
-- Every total is the group's own, as if the group were the whole corpus.
WITH every_id AS (SELECT unnest(range(max(word_id) + 1)) AS word_id FROM vocabulary),

-- For pairs fresh from the tokens, looking an id up in a list is three times faster than a join.
roles AS (
    SELECT list(vocabulary.kept ORDER BY every_id.word_id) AS kept
    FROM every_id
    LEFT JOIN vocabulary ON every_id.word_id = vocabulary.word_id
),

column_sums AS (
    SELECT
        pairs.group_id,
        pairs.context_id,
        sum(if(list_contains($word_ids::INTEGER[], pairs.word_id), pairs.units, 0)) AS units,
        sum(pairs.units) AS column_units
    FROM weighted_pairs AS pairs
    CROSS JOIN roles
    WHERE roles.kept[pairs.word_id + 1]
    GROUP BY pairs.group_id, pairs.context_id
)

SELECT
    column_sums.group_id,
    column_sums.context_id,
    column_sums.units / parameters.weight_scale AS count,
    sum(column_sums.units) OVER whole_group / parameters.weight_scale AS row_total,
    column_sums.column_units / parameters.weight_scale AS column_total,
    sum(column_sums.column_units) OVER whole_group / parameters.weight_scale AS grand_total
FROM column_sums
INNER JOIN vocabulary ON column_sums.context_id = vocabulary.word_id
CROSS JOIN parameters
WHERE vocabulary.is_context
WINDOW whole_group AS (PARTITION BY column_sums.group_id)

-- One row for each kept word: the sum of its row, and of its column, which is the same if the
-- matrix is $symmetric.
WITH row_sums AS (
    SELECT
        word_id,
        sum(units) AS units
    FROM count_cells
    GROUP BY word_id
),

column_sums AS (
    SELECT
        context_id,
        sum(units) AS units
    FROM count_cells
    WHERE NOT $symmetric
    GROUP BY context_id
    UNION ALL
    SELECT
        word_id AS context_id,
        units
    FROM row_sums
    WHERE $symmetric
)

SELECT
    vocabulary.word_id,
    coalesce(row_sums.units, 0) / parameters.weight_scale AS row_total,
    coalesce(column_sums.units, 0) / parameters.weight_scale AS column_total,
    if(column_total > 0, pow(column_total, parameters.smoothing), 0) AS smoothed_total
FROM vocabulary
CROSS JOIN parameters
LEFT JOIN row_sums ON vocabulary.word_id = row_sums.word_id
LEFT JOIN column_sums ON vocabulary.word_id = column_sums.context_id
WHERE vocabulary.kept
ORDER BY vocabulary.frequency DESC, vocabulary.word ASC

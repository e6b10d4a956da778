-- One row for each kept word: the sum of its row, and of its column, which is the same if the
-- matrix is symmetric. smoothed_total = column_total ^ smoothing.
-- reads: count_cells parameters vocabulary
WITH row_sums AS (
    SELECT
        word_id,
        sum(units) AS units
    FROM count_cells
    GROUP BY word_id
),

column_sums AS (
    SELECT
        count_cells.context_id,
        sum(count_cells.units) AS units
    FROM count_cells
    WHERE NOT (SELECT parameters.symmetric_counts FROM parameters)
    GROUP BY count_cells.context_id
    UNION ALL
    SELECT
        row_sums.word_id AS context_id,
        row_sums.units
    FROM row_sums
    WHERE (SELECT parameters.symmetric_counts FROM parameters)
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

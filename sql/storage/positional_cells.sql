-- One row for each cell of the positional matrix.
-- value = sqrt(count) / (row_total * column_total ^ 0.75) ^ 0.25.
-- given: positional_counts
WITH row_totals AS (
    SELECT
        word_id,
        sum(units) ** 0.25 AS divisor
    FROM positional_counts
    GROUP BY word_id
),

column_totals AS (
    SELECT
        context_id,
        (sum(units) ** 0.75) ** 0.25 AS divisor
    FROM positional_counts
    GROUP BY context_id
)

SELECT
    positional_counts.word_id,
    positional_counts.context_id,
    (sqrt(positional_counts.units) / (row_totals.divisor * column_totals.divisor))::FLOAT AS value
FROM positional_counts
INNER JOIN row_totals ON positional_counts.word_id = row_totals.word_id
INNER JOIN column_totals ON positional_counts.context_id = column_totals.context_id

-- Words whose totals are not the sums of their row and column.
-- reads: cooccurrence marginals vocabulary
WITH row_sums AS (
    SELECT
        word,
        sum(count) AS total
    FROM cooccurrence
    GROUP BY word
),

column_sums AS (
    SELECT
        context,
        sum(count) AS total
    FROM cooccurrence
    GROUP BY context
)

SELECT vocabulary.word
FROM vocabulary
LEFT JOIN marginals ON vocabulary.word = marginals.word
LEFT JOIN row_sums ON vocabulary.word = row_sums.word
LEFT JOIN column_sums ON vocabulary.word = column_sums.context
WHERE
    vocabulary.kept <> (marginals.word IS NOT NULL)
    OR abs(marginals.row_total - coalesce(row_sums.total, 0)) > 1e-9 * marginals.row_total
    OR abs(marginals.column_total - coalesce(column_sums.total, 0)) > 1e-9 * marginals.column_total

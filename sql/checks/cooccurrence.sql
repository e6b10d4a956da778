-- Cells whose count is not the weighted sum of their pairs.
WITH signed AS (
    SELECT
        word_id,
        context_id,
        units
    FROM weighted_pairs
    UNION ALL
    SELECT
        word_id,
        context_id,
        -units AS units
    FROM count_cells
)

SELECT
    word_id,
    context_id
FROM signed
GROUP BY word_id, context_id
HAVING abs(sum(units)) > 1e-12 * sum(abs(units))

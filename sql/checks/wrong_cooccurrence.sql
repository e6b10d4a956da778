-- Cells whose count is not the weighted sum of their pairs.
-- reads: count_cells summed_pairs
WITH signed AS (
    SELECT * FROM summed_pairs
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

-- Cells whose count is not the weighted sum of their pairs.
WITH signed AS (
    SELECT
        word_id,
        context_id,
        units
    FROM weighted_pairs
    WHERE
        word_id IN (SELECT marginals_by_id.word_id FROM marginals_by_id)
        AND context_id IN (
            SELECT vocabulary.word_id FROM vocabulary
            WHERE vocabulary.is_context
        )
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

-- The documents' totals do not add up to N, the sum of the matrix.
-- reads: document_totals parameters totals
WITH summed AS (SELECT coalesce(sum(units), 0) AS units FROM document_totals)

SELECT
    totals.grand_total,
    summed.units / parameters.weight_scale AS in_documents
FROM totals
CROSS JOIN summed
CROSS JOIN parameters
WHERE
    parameters.keep_text
    AND abs(totals.grand_total - summed.units / parameters.weight_scale)
    > 1e-9 * (totals.grand_total + 1)

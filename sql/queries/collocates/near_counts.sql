-- One row for each context of the hits in each document.
-- reads: near_tokens
SELECT
    doc_id,
    context_id,
    sum(units) AS units
FROM near_tokens
GROUP BY doc_id, context_id

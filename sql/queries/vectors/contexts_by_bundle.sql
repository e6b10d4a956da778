-- One row for each of some queries in each sample, with each context and the weight of their pairs.
-- given: bundles near_tokens
SELECT
    near_tokens.row_id,
    bundles.sample_id,
    near_tokens.context_id,
    sum(near_tokens.units / near_tokens.weight_scale) AS count
FROM near_tokens
INNER JOIN bundles ON near_tokens.doc_id = bundles.doc_id
GROUP BY near_tokens.row_id, bundles.sample_id, near_tokens.context_id

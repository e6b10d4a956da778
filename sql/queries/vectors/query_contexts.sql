-- As contexts_by_bundle, for the hits of any one query.
-- given: bundles near_tokens
SELECT
    $row_id::BIGINT AS row_id,
    bundles.sample_id,
    near_tokens.context_id,
    sum(near_tokens.units / near_tokens.weight_scale)::FLOAT AS count,
    count_if(near_tokens.distance = 1 AND near_tokens.near_position < near_tokens.position)::FLOAT
        AS before,
    count_if(near_tokens.distance = 1 AND near_tokens.near_position > near_tokens.position)::FLOAT
        AS after
FROM near_tokens
INNER JOIN bundles ON near_tokens.doc_id = bundles.doc_id
GROUP BY bundles.sample_id, near_tokens.context_id

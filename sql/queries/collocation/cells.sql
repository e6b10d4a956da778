-- One row for each context that the hits of a group have often enough, and in enough sources.
-- given: context_counts
SELECT
    group_id,
    context_id,
    sum(units) / weight_scale AS count
FROM context_counts
GROUP BY group_id, context_id, weight_scale
HAVING sum(units) / weight_scale >= $min_pair_count AND count(*) >= $min_sources

-- One row for each source on each side, whose size is the weight of all its contexts.
-- given: side_counts sources
SELECT
    group_id,
    source_id,
    any_value(sources.source) AS source,
    sum(side_counts.count) AS size
FROM side_counts
INNER JOIN sources USING (group_id, source_id)  -- noqa: ST07
GROUP BY group_id, source_id

-- The sizes of the parts of each source, added up again.
-- given: part_sizes source_parts
SELECT
    group_id,
    source_parts.whole_id AS source_id,
    sum(part_sizes.size) AS size
FROM part_sizes
INNER JOIN source_parts USING (group_id, source_id)  -- noqa: ST07
GROUP BY ALL

-- The counts of the parts of each source, added up again. $item says what is counted.
-- given: part_counts source_parts
SELECT
    group_id,
    source_parts.whole_id AS source_id,
    $item,  -- noqa: AL03
    sum(part_counts.count) AS count
FROM part_counts
INNER JOIN source_parts USING (group_id, source_id)  -- noqa: ST07
GROUP BY ALL

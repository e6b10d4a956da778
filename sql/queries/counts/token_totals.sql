-- As window_totals, where those are the numbers of hits and of tokens.
-- given: counts sources
SELECT
    sources.group_id,
    sum(counts.count)::DOUBLE AS row_total,
    sum(sources.size) AS grand_total
FROM sources
LEFT JOIN counts ON sources.group_id = counts.group_id AND sources.source_id = counts.source_id
GROUP BY sources.group_id

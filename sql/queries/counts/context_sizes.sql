-- Those of the sources in which some hits have a context. Their size is the weight of all those.
-- given: context_counts sources
WITH weights AS (
    SELECT
        group_id,
        source_id,
        sum(count) AS size
    FROM context_counts
    GROUP BY group_id, source_id
)

SELECT sources.* REPLACE (weights.size AS size)
FROM sources
INNER JOIN weights ON sources.group_id = weights.group_id AND sources.source_id = weights.source_id

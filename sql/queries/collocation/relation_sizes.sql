-- One row for each source in each relation of a sketch. Its size is the word's links there.
-- given: sketch_counts sources
WITH links AS (
    SELECT
        group_id,
        source_id,
        sum(count)::DOUBLE AS size
    FROM sketch_counts
    GROUP BY group_id, source_id
)

SELECT sources.* REPLACE (links.group_id AS group_id, links.size AS size)
FROM sources
INNER JOIN links ON sources.source_id = links.source_id

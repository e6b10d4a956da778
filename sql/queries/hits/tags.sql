-- One row: the tags and relations that occur.
-- reads: annotation_types
SELECT
    list(DISTINCT pos ORDER BY pos) FILTER (WHERE pos IS NOT NULL) AS pos,
    list(DISTINCT relation ORDER BY relation) FILTER (WHERE relation IS NOT NULL) AS relation
FROM annotation_types

-- The rows of a relation, with some columns left out and some paths shortened.
-- given: relation shortened
SELECT relation.* $excluded REPLACE (  -- noqa: PRS
    coalesce(shortened.short_path, relation.source_path) AS source_path
)
FROM relation
LEFT JOIN shortened ON relation.source_path = shortened.source_path  -- noqa: ST11
ORDER BY 1

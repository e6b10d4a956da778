-- One row for each document of the scope, in each group that it belongs to. `source` is the value
-- of across, and a document with a blank one is a source of its own. The columns key_1, key_2 and
-- so on are the values of group_by.
-- reads: documents
WITH matching AS (
    SELECT * FROM documents
    WHERE $condition
),

labelled AS (
    SELECT
        doc_id,
        token_count,
        $keys,  -- noqa: AL03
        CASE WHEN trim(($source)::VARCHAR) <> '' THEN $source END AS source
    FROM matching
)

SELECT DISTINCT
    *,
    (dense_rank() OVER (ORDER BY source, if(source IS NULL, doc_id, 0)) - 1)::INTEGER
        AS source_id,
    (dense_rank() OVER (ORDER BY row(*columns('^key_'))) - 1)::INTEGER AS group_id  -- noqa: PRS
FROM labelled

-- Documents whose id is repeated, or whose token_count is not that of their segments.
-- reads: documents parameters token_ids
WITH counted AS (
    SELECT
        doc_id,
        count(*) AS tokens
    FROM token_ids
    GROUP BY doc_id
)

SELECT coalesce(documents.doc_id, counted.doc_id) AS doc_id
FROM documents
FULL JOIN counted ON documents.doc_id = counted.doc_id
CROSS JOIN parameters
GROUP BY ALL
HAVING
    count(*) > 1
    OR bool_or(
        parameters.keep_text AND documents.token_count IS DISTINCT FROM coalesce(counted.tokens, 0)
    )

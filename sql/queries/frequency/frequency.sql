-- One row for each group, also those without a hit.
-- reads: documents group_hits selected_documents
WITH group_sizes AS (
    SELECT
        selected_documents.group_id,
        sum(documents.token_count)::BIGINT AS tokens
    FROM selected_documents
    INNER JOIN documents ON selected_documents.doc_id = documents.doc_id
    GROUP BY selected_documents.group_id
)

SELECT
    group_sizes.group_id,
    $label AS word,
    coalesce(group_hits.frequency, 0) AS frequency,
    coalesce(1e6 * group_hits.frequency / group_sizes.tokens, 0) AS per_million,
    group_sizes.tokens
FROM group_sizes
LEFT JOIN group_hits ON group_sizes.group_id = group_hits.group_id
ORDER BY group_sizes.group_id

-- One row for each document: its sample, which is its source on its side. Where sources of one kind
-- (on one side, or on both) are more than $most, they are pooled into that many bundles: at random,
-- or else those together that are $alike in their covariates.
-- given: selected_documents
WITH dealt AS (
    SELECT
        source_id,
        min(group_id) + max(group_id) AS kind,
        kind * $most + ntile($most) OVER (PARTITION BY kind ORDER BY $alike hash(source_id))  -- noqa
            AS bundle
    FROM selected_documents
    GROUP BY source_id
)

SELECT
    selected_documents.doc_id,
    selected_documents.group_id,
    dealt.bundle,
    (dense_rank() OVER (ORDER BY dealt.bundle, selected_documents.group_id) - 1)::INTEGER
        AS sample_id
FROM selected_documents
INNER JOIN dealt ON selected_documents.source_id = dealt.source_id

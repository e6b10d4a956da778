-- One row for each document: its sample, which is its source on its side. Where sources of one kind
-- (on one side, or on both) are more than $most, they are dealt into that many dealt.
-- given: selected_documents
WITH kinds AS (
    SELECT
        source_id,
        min(group_id) + max(group_id) AS kind
    FROM selected_documents
    GROUP BY source_id
),

dealt AS (
    SELECT
        source_id,
        kind * $most
        + row_number() OVER (PARTITION BY kind ORDER BY hash(source_id)) % $most AS bundle
    FROM kinds
)

SELECT
    selected_documents.doc_id,
    selected_documents.group_id,
    dealt.bundle,
    (dense_rank() OVER (ORDER BY dealt.bundle, selected_documents.group_id) - 1)::INTEGER
        AS sample_id
FROM selected_documents
INNER JOIN dealt ON selected_documents.source_id = dealt.source_id

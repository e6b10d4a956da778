-- One row for each document: its unit, which is its source on its side. Where sources of one kind
-- (on one side, or on both) are more than $most, they are dealt into that many bundles.
-- reads: selected_documents
WITH kinds AS (
    SELECT
        source_id,
        min(group_id) + max(group_id) AS kind
    FROM selected_documents
    GROUP BY source_id
),

bundles AS (
    SELECT
        source_id,
        kind * $most
        + row_number() OVER (PARTITION BY kind ORDER BY hash(source_id)) % $most AS bundle
    FROM kinds
)

SELECT
    selected_documents.doc_id,
    selected_documents.group_id,
    bundles.bundle,
    (dense_rank() OVER (ORDER BY bundles.bundle, selected_documents.group_id) - 1)::INTEGER AS unit
FROM selected_documents
INNER JOIN bundles ON selected_documents.source_id = bundles.source_id

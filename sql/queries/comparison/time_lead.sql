-- One row: the most by which one side's share of text up to some date exceeds the other's, which
-- is Kolmogorov and Smirnov's distance; and whether no date has text of both sides.
-- reads: documents
-- given: selected_documents
WITH dated AS (
    SELECT
        doc_id,
        $column AS moment
    FROM documents
),

by_moment AS (
    SELECT
        dated.moment,
        sum(selected_documents.token_count * (1 - selected_documents.group_id)) AS ours,
        sum(selected_documents.token_count * selected_documents.group_id) AS theirs
    FROM selected_documents
    INNER JOIN dated ON selected_documents.doc_id = dated.doc_id
    WHERE dated.moment IS NOT NULL
    GROUP BY dated.moment
),

leads AS (
    SELECT
        ours * theirs = 0 AS is_one_sided,
        sum(ours) OVER (ORDER BY moment) / nullif(sum(ours) OVER (), 0)
        - sum(theirs) OVER (ORDER BY moment) / nullif(sum(theirs) OVER (), 0) AS lead
    FROM by_moment
)

SELECT
    max(abs(lead)) AS lead,
    bool_and(is_one_sided) AS are_apart
FROM leads

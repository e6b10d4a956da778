-- One row for each group: the sum of the hits' row, and of the whole matrix.
-- reads: distance_weights document_totals
-- given: context_counts selected_documents
WITH shares AS (
    SELECT
        group_id,
        units AS row_units,
        0 AS grand_units
    FROM context_counts
    UNION ALL
    SELECT
        selected_documents.group_id,
        0 AS row_units,
        document_totals.units AS grand_units
    FROM document_totals
    INNER JOIN selected_documents ON document_totals.doc_id = selected_documents.doc_id
),

scale AS (SELECT any_value(weight_scale) AS units FROM distance_weights)

SELECT
    shares.group_id,
    sum(shares.row_units) / scale.units AS row_total,
    sum(shares.grand_units) / scale.units AS grand_total
FROM shares
CROSS JOIN scale
GROUP BY shares.group_id, scale.units

-- One row for each context in each source of each group: its count near the hits, and its column.
-- reads: column_shares distance_weights near_tokens selected_documents vocabulary
WITH shares AS (
    SELECT
        doc_id,
        context_id,
        units,
        0 AS column_units
    FROM near_tokens
    UNION ALL
    SELECT
        doc_id,
        context_id,
        0 AS units,
        units AS column_units
    FROM column_shares
),

sums AS (
    SELECT
        selected_documents.group_id,
        selected_documents.source_id,
        shares.context_id,
        sum(shares.units) AS units,
        sum(shares.column_units) AS column_units
    FROM shares
    INNER JOIN selected_documents ON shares.doc_id = selected_documents.doc_id
    GROUP BY selected_documents.group_id, selected_documents.source_id, shares.context_id
)

SELECT
    sums.*,
    vocabulary.word AS context,
    (SELECT any_value(distance_weights.weight_scale) FROM distance_weights) AS weight_scale
FROM sums
INNER JOIN vocabulary ON sums.context_id = vocabulary.word_id
WHERE vocabulary.is_context

-- One row for each context in each source of each group: its count near the hits, and its column.
-- Contexts that cannot reach $min_pair_count, or are not among those $shown, matter only to the
-- totals, and share the id -1.
-- reads: column_shares distance_weights near_counts selected_documents vocabulary
WITH scale AS (SELECT any_value(weight_scale) AS weight_scale FROM distance_weights),

candidates AS (
    SELECT context_id FROM near_counts
    GROUP BY context_id
    HAVING sum(units) / (SELECT scale.weight_scale FROM scale) >= $min_pair_count
),

contexts AS MATERIALIZED (
    SELECT
        word_id,
        if(
            word_id IN (SELECT candidates.context_id FROM candidates)
            AND ($shown::VARCHAR[] IS NULL OR word IN (SELECT unnest($shown::VARCHAR[]))),
            word_id,
            -1
        ) AS context_id
    FROM vocabulary
    WHERE is_context
),

shares AS (
    SELECT
        doc_id,
        context_id AS word_id,
        units,
        0 AS column_units
    FROM near_counts
    UNION ALL
    SELECT
        doc_id,
        context_id AS word_id,
        0 AS units,
        units AS column_units
    FROM column_shares
),

sums AS (
    SELECT
        selected_documents.group_id,
        selected_documents.source_id,
        contexts.context_id,
        sum(shares.units) AS units,
        sum(shares.column_units) AS column_units
    FROM shares
    INNER JOIN contexts ON shares.word_id = contexts.word_id
    INNER JOIN selected_documents ON shares.doc_id = selected_documents.doc_id
    GROUP BY selected_documents.group_id, selected_documents.source_id, contexts.context_id
)

SELECT
    sums.*,
    vocabulary.word AS context,
    scale.weight_scale
FROM sums
CROSS JOIN scale
LEFT JOIN vocabulary ON sums.context_id = vocabulary.word_id

-- One row for each context in each group, against the hits taken as one word. Every total is the
-- group's own, as if the group were the whole corpus.
-- A token's column gets a whole window's weight, less that of the gaps from which it can be seen.
-- That spares pairing all the text anew.
-- reads: distance_weights near_gaps near_tokens selected_documents token_ids vocabulary
WITH whole_window AS (
    SELECT
        sum(left_units + right_units) AS units,
        any_value(weight_scale) AS weight_scale
    FROM distance_weights
),

shares AS (
    SELECT
        doc_id,
        context_id,
        units,
        0 AS column_units
    FROM near_tokens
    UNION ALL
    SELECT
        token_ids.doc_id,
        token_ids.word_id AS context_id,
        0 AS units,
        whole_window.units AS column_units
    FROM token_ids
    CROSS JOIN whole_window
    UNION ALL
    SELECT
        doc_id,
        context_id,
        0 AS units,
        -near_gaps.units AS column_units
    FROM near_gaps
),

column_sums AS (
    SELECT
        selected_documents.group_id,
        shares.context_id,
        sum(shares.units) AS units,
        sum(shares.column_units) AS column_units
    FROM shares
    INNER JOIN selected_documents ON shares.doc_id = selected_documents.doc_id
    GROUP BY selected_documents.group_id, shares.context_id
)

SELECT
    column_sums.group_id,
    column_sums.context_id,
    column_sums.units / whole_window.weight_scale AS count,
    sum(column_sums.units) OVER whole_group / whole_window.weight_scale AS row_total,
    column_sums.column_units / whole_window.weight_scale AS column_total,
    sum(column_sums.column_units) OVER whole_group / whole_window.weight_scale AS grand_total
FROM column_sums
INNER JOIN vocabulary ON column_sums.context_id = vocabulary.word_id
CROSS JOIN whole_window
WHERE vocabulary.is_context
WINDOW whole_group AS (PARTITION BY column_sums.group_id)

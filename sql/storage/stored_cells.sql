-- One row for each stored cell of either matrix.
-- defines: stored_cells
-- reads: cooccurrence_by_id parameters ppmi_by_id
SELECT
    'counts' AS space,
    cooccurrence_by_id.word_id,
    cooccurrence_by_id.context_id,
    cooccurrence_by_id.units AS value,
    parameters.weight_scale AS scale,
    parameters.symmetric_counts AS is_triangle
FROM cooccurrence_by_id
CROSS JOIN parameters
UNION ALL
SELECT
    'ppmi' AS space,
    ppmi_by_id.word_id,
    ppmi_by_id.context_id,
    ppmi_by_id.ppmi AS value,
    1 AS scale,
    parameters.symmetric_ppmi AS is_triangle
FROM ppmi_by_id
CROSS JOIN parameters

-- Each source's part in a PMI: a cell over its column, times N over the hits' row.
-- given: context_counts shown_rows source_columns source_totals
SELECT
    shown_rows.row_id,
    shown_rows.group_id,
    source_columns.source_id,
    coalesce(context_counts.units / context_counts.weight_scale, 0) AS hits,
    hits AS numerator,  -- noqa: RF02
    source_columns.column_total AS denominator
FROM source_columns
INNER JOIN shown_rows USING (group_id, context_id)  -- noqa: ST07
LEFT JOIN context_counts USING (group_id, context_id, source_id)  -- noqa: ST07
UNION ALL BY NAME
SELECT
    group_id,
    source_id,
    grand_total AS numerator,
    row_total AS denominator
FROM source_totals

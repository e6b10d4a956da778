-- The row_counts of a PMI: the cell and the column of each shown context in each source.
-- reads: context_counts shown_rows
SELECT
    shown_rows.row_id,
    shown_rows.group_id,
    context_counts.source_id,
    context_counts.units / context_counts.weight_scale AS hits,
    context_counts.column_units / context_counts.weight_scale AS base,
    hits AS seen  -- noqa: RF02
FROM context_counts
NATURAL JOIN shown_rows

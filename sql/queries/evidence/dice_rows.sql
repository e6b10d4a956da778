-- The row_counts of a sketch's log_dice: a triple's count, against the sum of its two totals.
-- reads: shown_rows sketch_counts
WITH parts AS (
    SELECT
        shown_rows.row_id,
        sketch_counts.source_id,
        sketch_counts.count,
        sketch_counts.collocate = shown_rows.collocate AS is_triple
    FROM sketch_counts
    INNER JOIN shown_rows ON sketch_counts.relation = shown_rows.relation
    UNION ALL
    SELECT
        shown_rows.row_id,
        sketch_counts.source_id,
        sketch_counts.count,
        FALSE AS is_triple
    FROM sketch_counts
    INNER JOIN shown_rows ON sketch_counts.collocate = shown_rows.collocate
    WHERE sketch_counts.relation IS NULL
)

SELECT
    row_id,
    0 AS group_id,
    source_id,
    sum(if(is_triple, count, 0)) AS hits,
    sum(count) AS base,
    hits AS seen
FROM parts
GROUP BY row_id, source_id

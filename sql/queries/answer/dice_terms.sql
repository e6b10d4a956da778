-- Each source's part in a sketch's log_dice: a triple's count, over the sum of its two totals.
-- given: shown_rows sketch_counts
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
    hits AS numerator,
    sum(count) AS denominator
FROM parts
GROUP BY row_id, source_id
UNION ALL BY NAME
SELECT DISTINCT
    0 AS group_id,
    source_id,
    0 AS numerator,
    0 AS denominator
FROM sketch_counts

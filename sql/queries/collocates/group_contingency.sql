-- One row for each context in each group, against the hits taken as one word. Every total is the
-- group's own, as if the group were the whole corpus.
-- reads: context_counts source_totals
WITH cells AS (
    SELECT
        group_id,
        context_id,
        weight_scale,
        sum(units) AS units,
        sum(column_units) AS column_units,
        count(*) FILTER (WHERE context_counts.units > 0) AS sources
    FROM context_counts
    GROUP BY group_id, context_id, weight_scale
),

sums AS (
    SELECT
        group_id,
        sum(row_units) AS row_units,
        sum(grand_units) AS grand_units
    FROM source_totals
    GROUP BY group_id
)

-- A hit can be a dropped word, whose pairs are in no column of the matrix.
SELECT
    cells.group_id,
    cells.context_id,
    cells.sources,
    cells.units / cells.weight_scale AS count,
    sums.row_units / cells.weight_scale AS row_total,
    if(cells.column_units > 0, cells.column_units, cells.units) / cells.weight_scale
        AS column_total,
    greatest(sums.grand_units, sums.row_units) / cells.weight_scale AS grand_total
FROM cells
INNER JOIN sums ON cells.group_id = sums.group_id
WHERE cells.units > 0

-- One row for each cell, with its totals. They are the group's own, as if it were the whole corpus.
-- given: cells columns source_totals
WITH group_totals AS (
    SELECT
        group_id,
        sum(row_total) AS row_total,
        sum(grand_total) AS grand_total
    FROM source_totals
    GROUP BY group_id
)

-- A hit can be a dropped word, whose pairs are in no column of the matrix.
SELECT
    cells.*,
    group_totals.row_total,
    if(columns.column_total > 0, columns.column_total, cells.count) AS column_total,
    greatest(group_totals.grand_total, group_totals.row_total) AS grand_total
FROM cells
INNER JOIN columns ON cells.group_id = columns.group_id AND cells.context_id = columns.context_id
INNER JOIN group_totals ON cells.group_id = group_totals.group_id

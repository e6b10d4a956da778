-- One row for each cell, with its totals. They are the group's own, as if it were the whole corpus.
-- A hit can be a dropped word, whose pairs are in no column of the matrix.
-- given: cells columns group_totals
SELECT
    cells.*,
    group_totals.row_total,
    if(columns.column_total > 0, columns.column_total, cells.count) AS column_total,
    greatest(group_totals.grand_total, group_totals.row_total) AS grand_total
FROM cells
INNER JOIN columns ON cells.group_id = columns.group_id AND cells.context_id = columns.context_id
INNER JOIN group_totals ON cells.group_id = group_totals.group_id

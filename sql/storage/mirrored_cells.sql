-- One row for each cell of either matrix: those stored, and the mirror image of a triangle.
-- defines: mirrored_cells
-- reads: stored_cells
SELECT
    space,
    word_id,
    context_id,
    value
FROM stored_cells
UNION ALL
SELECT
    stored_cells.space,
    stored_cells.context_id AS word_id,
    stored_cells.word_id AS context_id,
    stored_cells.value
FROM stored_cells
WHERE stored_cells.is_triangle AND stored_cells.word_id <> stored_cells.context_id

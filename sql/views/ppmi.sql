-- One row for each positive cell.
-- defines: ppmi
-- reads: ppmi_cells vocabulary
SELECT
    words.word,
    contexts.word AS context,
    ppmi_cells.ppmi
FROM ppmi_cells
INNER JOIN vocabulary AS words ON ppmi_cells.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON ppmi_cells.context_id = contexts.word_id

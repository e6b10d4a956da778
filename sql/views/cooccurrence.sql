-- One row for each non-zero cell; both (a, b) and (b, a).
-- defines: cooccurrence
-- reads: count_cells parameters vocabulary
SELECT
    words.word,
    contexts.word AS context,
    count_cells.units / parameters.weight_scale AS count
FROM count_cells
INNER JOIN vocabulary AS words ON count_cells.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON count_cells.context_id = contexts.word_id
CROSS JOIN parameters

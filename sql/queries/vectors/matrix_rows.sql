-- One row for each non-zero cell in the rows of the wanted words.
-- reads: count_cells parameters
-- given: wanted_words
SELECT
    count_cells.word_id,
    count_cells.context_id,
    (count_cells.units / parameters.weight_scale)::FLOAT AS count
FROM count_cells
SEMI JOIN wanted_words ON count_cells.word_id = wanted_words.word_id
CROSS JOIN parameters

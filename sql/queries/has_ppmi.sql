-- One row if the word has a positive cell.
SELECT DISTINCT word_id FROM ppmi_cells
WHERE word_id = $word_id

-- One row for each of $word_ids that has a positive cell.
SELECT DISTINCT word_id FROM ppmi_cells
WHERE word_id IN (SELECT unnest($word_ids::INTEGER[]))

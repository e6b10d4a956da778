-- One row for each kept word.
-- defines: marginals
-- reads: marginals_by_id vocabulary
SELECT
    vocabulary.word,
    marginals_by_id.row_total,
    marginals_by_id.column_total
FROM marginals_by_id
INNER JOIN vocabulary ON marginals_by_id.word_id = vocabulary.word_id

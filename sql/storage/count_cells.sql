-- One row for each non-zero cell of the count matrix: those stored, and a triangle's mirror image.
-- defines: count_cells
-- reads: cooccurrence_by_id parameters
SELECT
    word_id,
    context_id,
    units
FROM cooccurrence_by_id
UNION ALL
SELECT
    cooccurrence_by_id.context_id AS word_id,
    cooccurrence_by_id.word_id AS context_id,
    cooccurrence_by_id.units
FROM cooccurrence_by_id
WHERE
    cooccurrence_by_id.word_id <> cooccurrence_by_id.context_id
    AND (SELECT parameters.symmetric_counts FROM parameters)

-- One row for each non-zero cell: those stored, and their mirror images if the matrix is symmetric.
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

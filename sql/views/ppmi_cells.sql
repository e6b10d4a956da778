-- One row for each positive cell: those stored, and their mirror images if the matrix is symmetric.
SELECT
    word_id,
    context_id,
    ppmi
FROM ppmi_by_id
UNION ALL
SELECT
    ppmi_by_id.context_id AS word_id,
    ppmi_by_id.word_id AS context_id,
    ppmi_by_id.ppmi
FROM ppmi_by_id
WHERE
    ppmi_by_id.word_id <> ppmi_by_id.context_id
    AND (SELECT parameters.symmetric_ppmi FROM parameters)

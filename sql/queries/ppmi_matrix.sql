-- One row for each stored cell of the PPMI matrix.
SELECT
    word_id,
    context_id,
    ppmi AS value
FROM ppmi_by_id

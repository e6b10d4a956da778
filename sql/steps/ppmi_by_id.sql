-- One row for each positive cell; the upper triangle alone if the matrix is $symmetric.
-- ppmi = max(0, pmi - ln(shift)). Below 1e-9 it is the rounding error of a pmi of 0.
WITH shifted AS (
    SELECT
        pmi_by_id.word_id,
        pmi_by_id.context_id,
        pmi_by_id.pmi - (SELECT ln(parameters.shift) FROM parameters) AS ppmi
    FROM pmi_by_id
    WHERE pmi_by_id.word_id <= pmi_by_id.context_id OR NOT $symmetric
)

SELECT * FROM shifted
WHERE ppmi > 1e-9

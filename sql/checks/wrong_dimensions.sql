-- The vectors' length is not the one that the settings state, or the signs do not fit the model.
-- reads: pmi_model_signs pmi_model_vectors settings vector_length
WITH lengths AS (
    SELECT
        (SELECT dimensions FROM vector_length) AS vector_length,
        (SELECT max(value) FILTER (WHERE name = 'dimensions') FROM settings) AS dimensions,
        (SELECT coalesce(max(len(vector)), 0) FROM pmi_model_vectors) AS model_length,
        (SELECT count(*) FILTER (WHERE abs(sign) = 1) FROM pmi_model_signs) AS signs
)

SELECT * FROM lengths
WHERE vector_length::VARCHAR IS DISTINCT FROM dimensions OR model_length <> signs

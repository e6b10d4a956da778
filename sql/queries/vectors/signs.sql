-- One row for each dimension of the model, in order.
-- reads: pmi_model_signs
SELECT sign FROM pmi_model_signs
ORDER BY dimension

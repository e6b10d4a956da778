-- One row for each dimension of the model, in order.
SELECT sign FROM pmi_model_signs
ORDER BY dimension

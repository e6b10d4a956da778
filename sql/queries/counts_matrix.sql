-- One row for each stored cell of the count matrix.
SELECT
    cooccurrence_by_id.word_id,
    cooccurrence_by_id.context_id,
    cooccurrence_by_id.units / parameters.weight_scale AS value
FROM cooccurrence_by_id
CROSS JOIN parameters

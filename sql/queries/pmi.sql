-- The pmi of one cell, or no row if the two never met.
SELECT pmi FROM pmi_by_id
WHERE word_id = $word_id AND context_id = $context_id

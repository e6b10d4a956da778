-- The pmi of one cell, or no row if the two never met.
-- reads: smoothed_pmi
SELECT pmi FROM smoothed_pmi
WHERE word_id = $word_id AND context_id = $context_id

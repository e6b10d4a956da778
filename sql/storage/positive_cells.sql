-- One row for each positive cell.
-- reads: smoothed_pmi
SELECT
    word_id,
    context_id,
    ppmi
FROM smoothed_pmi
WHERE ppmi > 0

-- Cells with a score that is not finite or is outside its range.
-- reads: association
SELECT
    word_id,
    context_id
FROM association
WHERE
    NOT coalesce(isfinite(expected + pmi + npmi + log_likelihood + t_score + log_dice), FALSE)
    OR abs(npmi) > 1 + 1e-9
    OR log_dice > 14 + 1e-9

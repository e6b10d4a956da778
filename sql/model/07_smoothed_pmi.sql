-- One row for each non-zero cell, under the settings smoothing and shift.
-- Smoothing puts column_total ^ smoothing, scaled to sum to 1, in the place of P(context).
-- ppmi = max(0, pmi - ln(shift)). Below 1e-9 it is the rounding error of a pmi of 0.
-- defines: smoothed_pmi
-- reads: parameters pmi_by_id
WITH smoothed AS (
    SELECT
        *,
        (column_total * smoothed_grand_total) / (smoothed_total * grand_total) AS correction,
        CASE WHEN correction = 1 THEN pmi ELSE pmi + ln(correction) END AS corrected_pmi
    FROM pmi_by_id
),

cut AS (SELECT ln(shift) AS level FROM parameters)

SELECT
    smoothed.word_id,
    smoothed.context_id,
    smoothed.count,
    smoothed.count / smoothed.row_total AS p_context_given_word,
    smoothed.count / smoothed.column_total AS p_word_given_context,
    smoothed.count / smoothed.expected * smoothed.correction AS relatedness,
    smoothed.corrected_pmi AS pmi,
    CASE
        WHEN smoothed.corrected_pmi - cut.level > 1e-9 THEN smoothed.corrected_pmi - cut.level
        ELSE 0
    END AS ppmi
FROM smoothed
CROSS JOIN cut

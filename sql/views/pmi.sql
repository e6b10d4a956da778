-- One row for each non-zero cell.
-- defines: pmi
-- reads: smoothed_pmi vocabulary
SELECT
    words.word,
    contexts.word AS context,
    smoothed_pmi.count,
    smoothed_pmi.p_context_given_word,
    smoothed_pmi.p_word_given_context,
    smoothed_pmi.relatedness,
    smoothed_pmi.pmi
FROM smoothed_pmi
INNER JOIN vocabulary AS words ON smoothed_pmi.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON smoothed_pmi.context_id = contexts.word_id

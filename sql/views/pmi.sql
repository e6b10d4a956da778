-- One row for each non-zero cell.
SELECT
    words.word,
    contexts.word AS context,
    pmi_by_id.count,
    pmi_by_id.p_context_given_word,
    pmi_by_id.p_word_given_context,
    pmi_by_id.relatedness,
    pmi_by_id.pmi
FROM pmi_by_id
INNER JOIN vocabulary AS words ON pmi_by_id.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON pmi_by_id.context_id = contexts.word_id

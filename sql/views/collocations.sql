-- One row for each non-zero cell. Smoothing and shift play no part.
-- defines: collocations
-- reads: association vocabulary
SELECT
    words.word,
    contexts.word AS context,
    association.count,
    association.expected,
    association.pmi,
    association.npmi,
    association.log_likelihood,
    association.t_score,
    association.log_dice
FROM association
INNER JOIN vocabulary AS words ON association.word_id = words.word_id
INNER JOIN vocabulary AS contexts ON association.context_id = contexts.word_id

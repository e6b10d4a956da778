-- One row for each context of each group, with its scores.
-- reads: association vocabulary
SELECT
    association.group_id,
    $label AS word,
    association.context_id,
    vocabulary.word AS context,
    association.count,
    association.expected,
    association.pmi,
    association.npmi,
    association.log_likelihood,
    association.t_score,
    association.log_dice,
    association.delta_p,
    association.delta_p_reverse
FROM association
INNER JOIN vocabulary ON association.context_id = vocabulary.word_id
WHERE vocabulary.word NOT IN (SELECT unnest($exclude::VARCHAR[]))

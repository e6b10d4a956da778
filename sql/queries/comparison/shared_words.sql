-- One row for each word that both corpora keep. The rarer of its two frequencies sets how noisy a
-- comparison is. The $contexts commonest serve as contexts.
-- reads: vocabulary
-- given: other_vocabulary
WITH shared AS (
    SELECT
        vocabulary.word,
        vocabulary.frequency,
        other_vocabulary.frequency AS other_frequency,
        least(vocabulary.frequency, other_vocabulary.frequency) AS evidence,
        vocabulary.is_context AND other_vocabulary.is_context AS is_context
    FROM vocabulary
    INNER JOIN other_vocabulary ON vocabulary.word = other_vocabulary.word
    WHERE vocabulary.kept AND other_vocabulary.kept
)

SELECT
    * EXCLUDE (is_context),
    row_number() OVER (ORDER BY evidence DESC, word ASC)::INTEGER AS place,
    is_context
    AND row_number() OVER (ORDER BY is_context DESC, evidence DESC, word ASC)
    <= $contexts AS is_context
FROM shared

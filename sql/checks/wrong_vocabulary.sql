-- Words that are listed twice, or are kept or dropped against the settings.
-- reads: parameters vocabulary
SELECT vocabulary.word
FROM vocabulary
CROSS JOIN parameters
WINDOW
    same_word AS (PARTITION BY vocabulary.word),
    same_id AS (PARTITION BY vocabulary.word_id)
QUALIFY
    count(*) OVER same_word > 1
    OR count(*) OVER same_id > 1
    OR vocabulary.document_count NOT BETWEEN 1 AND vocabulary.frequency
    OR (vocabulary.is_context AND NOT vocabulary.kept)
    OR count(*) FILTER (WHERE vocabulary.kept) OVER () > parameters.max_words
    OR (
        (vocabulary.kept OR parameters.max_words IS NULL)
        AND vocabulary.kept <> (
            vocabulary.frequency >= parameters.min_count
            AND NOT list_contains(parameters.stop_words, vocabulary.word)
        )
    )

-- The words spelt most like one that is missing.
-- reads: vocabulary
-- given: missing
SELECT vocabulary.word
FROM vocabulary
INNER JOIN missing
    ON
        abs(length(vocabulary.word) - length(missing.word)) <= 3
        AND jaro_winkler_similarity(lower(vocabulary.word), lower(missing.word)) > 0.8
ORDER BY
    vocabulary.kept DESC,
    damerau_levenshtein(lower(vocabulary.word), lower(missing.word)) ASC,
    vocabulary.frequency DESC,
    vocabulary.word ASC
LIMIT 3

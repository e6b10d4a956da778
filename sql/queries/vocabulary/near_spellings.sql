-- The words spelt most like $word.
-- reads: vocabulary
SELECT word
FROM vocabulary
WHERE
    abs(length(word) - length($word)) <= 3
    AND jaro_winkler_similarity(lower(word), lower($word)) > 0.8
ORDER BY
    kept DESC, damerau_levenshtein(lower(word), lower($word)) ASC, frequency DESC, word ASC
LIMIT 3

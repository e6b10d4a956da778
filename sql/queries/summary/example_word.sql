-- One row: a word to suggest. Common words of five letters or more tend to be content words.
-- reads: vocabulary
SELECT word FROM vocabulary
WHERE kept
ORDER BY
    starts_with(word, '-') ASC,
    length(word) < 5 OR frequency > sum(frequency) OVER () / 1000 + 10 ASC,
    frequency DESC,
    word ASC
LIMIT 1

-- One row: a word to suggest. Common words of five letters or more tend to be content words.
SELECT word FROM vocabulary
WHERE kept
ORDER BY
    starts_with(word, '-') ASC,
    length(word) < 5 OR frequency * 1000 > (SELECT sum(token_count) FROM documents) + 10000 ASC,
    frequency DESC,
    word ASC
LIMIT 1

-- One row for each of $words with each of $contexts, also where they never met.
-- reads: cooccurrence ppmi
WITH words AS (SELECT unnest($words::VARCHAR[]) AS word),

contexts AS (SELECT unnest($contexts::VARCHAR[]) AS context),

counts AS (
    SELECT cooccurrence.* FROM cooccurrence
    WHERE cooccurrence.word IN (SELECT words.word FROM words)
),

scores AS (
    SELECT ppmi.* FROM ppmi
    WHERE ppmi.word IN (SELECT words.word FROM words)
)

SELECT
    words.word,
    contexts.context,
    coalesce(counts.count, 0) AS count,
    coalesce(scores.ppmi, 0) AS ppmi
FROM words
CROSS JOIN contexts
LEFT JOIN counts ON words.word = counts.word AND contexts.context = counts.context
LEFT JOIN scores ON words.word = scores.word AND contexts.context = scores.context
ORDER BY words.word, contexts.context

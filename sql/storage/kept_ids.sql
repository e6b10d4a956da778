-- One row: a list that says at [word_id + 1] whether the word is kept.
-- Looking an id up in a list is three times faster than a join, and works inside a lambda.
-- defines: kept_ids
-- reads: vocabulary
WITH every_id AS (SELECT unnest(range(max(word_id) + 1)) AS word_id FROM vocabulary)

SELECT list(coalesce(vocabulary.kept, FALSE) ORDER BY every_id.word_id) AS kept
FROM every_id
LEFT JOIN vocabulary ON every_id.word_id = vocabulary.word_id

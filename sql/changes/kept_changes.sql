-- One row: how many words that still occur have become kept, and how many have stopped being kept.
-- reads: vocabulary
-- given: earlier_vocabulary
SELECT
    count(*) FILTER (WHERE vocabulary.kept AND NOT earlier_vocabulary.kept) AS gained,
    count(*) FILTER (WHERE earlier_vocabulary.kept AND NOT vocabulary.kept) AS lost
FROM vocabulary
INNER JOIN earlier_vocabulary ON vocabulary.word_id = earlier_vocabulary.word_id

-- Those of some words that are not kept, the commonest first.
-- reads: vocabulary
-- given: types
SELECT word FROM vocabulary
WHERE NOT kept AND word_id IN (SELECT types.word_id FROM types)
ORDER BY frequency DESC, word ASC

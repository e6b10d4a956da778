-- The vocabulary, without the word that is asked for.
-- reads: vocabulary
-- given: asked_word
SELECT vocabulary.* FROM vocabulary
ANTI JOIN asked_word ON vocabulary.word_id = asked_word.word_id

-- The vector of the word that is asked for, if it has one.
-- given: asked_word vectors
SELECT vectors.word FROM vectors
SEMI JOIN asked_word ON vectors.word = asked_word.word

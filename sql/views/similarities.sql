-- One row for each two different words with vectors: their cosine. Filter by `word`.
-- defines: similarities
-- reads: vectors
SELECT
    words.word,
    others.word AS other,
    array_cosine_similarity(words.vector, others.vector)::DOUBLE AS similarity
FROM vectors AS words
INNER JOIN vectors AS others ON words.word <> others.word

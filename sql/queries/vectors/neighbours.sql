-- One row for each of the $k words whose vectors have the highest cosine with that of $word.
-- given: space
SELECT
    others.word,
    round(array_cosine_similarity(others.vector, own.vector)::DOUBLE, 6) AS similarity
FROM space AS own
INNER JOIN space AS others ON own.word <> others.word
WHERE own.word = $word
ORDER BY similarity DESC, others.word ASC
LIMIT $k

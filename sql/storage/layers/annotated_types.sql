-- As token_types, with annotation. Words stand for the tokens of documents that have none.
-- reads: annotation_types vocabulary
WITH annotated AS (
    SELECT
        word,
        sum(frequency)::BIGINT AS frequency
    FROM annotation_types
    GROUP BY word
)

SELECT * FROM annotation_types
UNION ALL BY NAME
SELECT
    vocabulary.word_id AS type_id,
    vocabulary.word,
    vocabulary.word AS form,
    vocabulary.frequency - coalesce(annotated.frequency, 0) AS frequency
FROM vocabulary
LEFT JOIN annotated ON vocabulary.word = annotated.word
WHERE vocabulary.frequency > coalesce(annotated.frequency, 0)

-- One row for each type of token, with its annotation. A word stands for those of its tokens that
-- have none.
-- reads: annotation_types vocabulary
WITH annotated AS (
    SELECT
        word,
        sum(frequency)::BIGINT AS frequency
    FROM annotation_types
    GROUP BY word
)

SELECT
    annotation_types.*,
    vocabulary.word_id
FROM annotation_types
INNER JOIN vocabulary ON annotation_types.word = vocabulary.word
UNION ALL BY NAME
SELECT
    vocabulary.word_id AS type_id,
    vocabulary.word_id,
    vocabulary.word,
    vocabulary.word AS form,
    vocabulary.frequency - coalesce(annotated.frequency, 0) AS frequency
FROM vocabulary
LEFT JOIN annotated ON vocabulary.word = annotated.word
WHERE vocabulary.frequency > coalesce(annotated.frequency, 0)

-- Words whose frequency or document_count is not what the tokens say.
WITH unnested AS (
    SELECT
        doc_id,
        unnest(word_ids) AS word_id
    FROM tokens_by_id
),

counted AS (
    SELECT
        word_id,
        count(*) AS frequency,
        count(DISTINCT doc_id) AS document_count
    FROM unnested
    GROUP BY word_id
)

SELECT
    vocabulary.word,
    vocabulary.frequency,
    counted.frequency AS tokens
FROM vocabulary
FULL JOIN counted ON vocabulary.word_id = counted.word_id
CROSS JOIN parameters
WHERE
    parameters.keep_text AND (
        vocabulary.frequency IS DISTINCT FROM counted.frequency
        OR vocabulary.document_count IS DISTINCT FROM counted.document_count
    )

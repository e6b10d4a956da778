-- Words whose frequency or document_count is not what the tokens say.
-- reads: parameters token_ids vocabulary
WITH counted AS (
    SELECT
        word_id,
        count(*) AS frequency,
        count(DISTINCT doc_id) AS document_count
    FROM token_ids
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

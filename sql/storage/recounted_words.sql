-- One row for each word that still occurs once a batch is added ($sign 1) or taken away (-1).
-- reads: vocabulary
-- given: lexicon word_tallies
WITH changes AS (
    SELECT
        word_id,
        frequency,
        document_count
    FROM vocabulary
    UNION ALL
    SELECT
        word_id,
        $sign * frequency AS frequency,
        $sign * document_count AS document_count
    FROM word_tallies
),

sums AS (
    SELECT
        word_id,
        sum(frequency)::BIGINT AS frequency,
        sum(document_count)::BIGINT AS document_count
    FROM changes
    GROUP BY word_id
)

SELECT
    sums.word_id,
    lexicon.word,
    sums.frequency,
    sums.document_count
FROM sums
INNER JOIN lexicon ON sums.word_id = lexicon.word_id
WHERE sums.frequency > 0

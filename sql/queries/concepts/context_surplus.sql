-- One row for each word around some hits: the share of its count there that is beyond chance, less
-- a standard error. The error is that among documents, so one book's names have almost no surplus.
-- reads: vocabulary
-- given: hit_contexts
WITH counts AS (
    SELECT
        word_id,
        count(*) AS count,
        sum(count(*)) OVER (PARTITION BY doc_id) / sum(count(*)) OVER () AS document_share
    FROM hit_contexts
    WHERE distance > 0
    GROUP BY word_id, doc_id
),

totals AS (
    SELECT
        sum(count) / (SELECT sum(vocabulary.frequency) FROM vocabulary) AS chance,
        sum(count * document_share) / sum(count) AS concentration
    FROM counts
)

SELECT
    counts.word_id,
    sum(counts.count) AS observed,
    greatest(sum(counts.count ** 2) - totals.concentration * observed ** 2, observed) AS variance,
    greatest(1 - (totals.chance * vocabulary.frequency + sqrt(variance)) / observed, 0) AS surplus
FROM counts
INNER JOIN vocabulary ON counts.word_id = vocabulary.word_id
CROSS JOIN totals
GROUP BY counts.word_id, vocabulary.frequency, totals.chance, totals.concentration

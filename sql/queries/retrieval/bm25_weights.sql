-- One row for each word of a segment: what it adds to the segment's BM25 score (Lucene's form).
-- weight = idf * n / (n + k1 * (1 - b + b * length / mean length)), with k1 = 1.5 and b = 0.75.
-- A length under $shortest times the mean counts as that.
-- `terms` has the words that are searched, each with the word that it counts as.
-- reads: token_ids
-- given: terms
WITH uses AS MATERIALIZED (
    SELECT
        token_ids.segment_id,
        terms.term_id AS word_id,
        count(*)::INTEGER AS n
    FROM token_ids
    INNER JOIN terms ON token_ids.word_id = terms.word_id
    GROUP BY token_ids.segment_id, terms.term_id
),

lengths AS (
    SELECT
        segment_id,
        greatest(sum(n) / avg(sum(n)) OVER (), $shortest::DOUBLE) AS relative_length
    FROM uses
    GROUP BY segment_id
),

rarities AS (
    SELECT
        word_id,
        ln(((SELECT count(*) FROM lengths) + 1) / (count(*) + 0.5)) AS idf
    FROM uses
    GROUP BY word_id
)

SELECT
    uses.segment_id::INTEGER AS segment_id,
    uses.word_id,
    (rarities.idf * uses.n / (uses.n + 1.5 * (0.25 + 0.75 * lengths.relative_length)))::FLOAT
        AS weight
FROM uses
INNER JOIN lengths ON uses.segment_id = lengths.segment_id
INNER JOIN rarities ON uses.word_id = rarities.word_id

-- One row for each telling word in each passage, weighted by TF-IDF.
-- A word that many passages have tells nothing. Nor does one that few of the long documents have:
-- it is a name, and would make a topic of one book.
-- reads: token_ids vocabulary
-- given: passages
WITH counts AS MATERIALIZED (
    SELECT
        passages.passage_id,
        passages.doc_id,
        token_ids.word_id,
        count(*) AS count
    FROM token_ids
    INNER JOIN passages ON token_ids.segment_id = passages.segment_id
    GROUP BY passages.passage_id, passages.doc_id, token_ids.word_id
),

sizes AS (
    SELECT
        doc_id,
        count(DISTINCT passage_id) AS passages
    FROM passages
    GROUP BY doc_id
),

totals AS (
    SELECT
        count(*) AS documents,
        sum(passages) AS passages
    FROM sizes
),

rates AS (
    SELECT
        counts.word_id,
        count(*) AS passages,
        count(*) / any_value(sizes.passages) AS rate
    FROM counts
    INNER JOIN sizes ON counts.doc_id = sizes.doc_id
    GROUP BY counts.word_id, counts.doc_id
),

spread AS (
    SELECT
        word_id,
        sum(passages) AS passages,
        sum(rate) ** 2 / sum(rate ** 2) AS effective_documents
    FROM rates
    GROUP BY word_id
),

telling AS (
    SELECT
        spread.word_id,
        vocabulary.word,
        ln(totals.passages / spread.passages) AS rarity
    FROM spread
    INNER JOIN vocabulary ON spread.word_id = vocabulary.word_id
    CROSS JOIN totals
    WHERE
        spread.passages BETWEEN 2 AND totals.passages - 1
        AND spread.passages <= greatest(10, $most_share * totals.passages)
        AND vocabulary.word NOT IN (SELECT unnest($stop_words::VARCHAR[]))
        AND regexp_matches(vocabulary.word, '\pL')
        AND (
            totals.passages < 5 * totals.documents
            OR spread.effective_documents >= least(totals.documents / 3, 15)
        )
    ORDER BY spread.passages DESC, vocabulary.word ASC
    LIMIT $most_words
)

SELECT
    counts.passage_id,
    (dense_rank() OVER (ORDER BY telling.word) - 1)::INTEGER AS term_id,
    counts.word_id,
    ((1 + ln(counts.count)) * telling.rarity)::FLOAT AS weight
FROM counts
INNER JOIN telling ON counts.word_id = telling.word_id

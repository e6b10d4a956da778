-- One row for each word: whether it is a row of the matrix (kept), and a column (is_context).
-- Stop words go first, so they take none of the max_words places.
-- reads: parameters vocabulary
WITH listed AS (
    SELECT
        vocabulary.word_id,
        vocabulary.word,
        vocabulary.frequency,
        vocabulary.document_count,
        vocabulary.word IN (SELECT unnest(parameters.stop_words) FROM parameters) AS is_stop_word,
        vocabulary.word IN (SELECT unnest(parameters.contexts) FROM parameters) AS is_listed
    FROM vocabulary
),

ranked AS (
    SELECT
        *,
        row_number() OVER (ORDER BY is_stop_word ASC, frequency DESC, word ASC) AS place
    FROM listed
)

SELECT
    ranked.word_id,
    ranked.word,
    ranked.frequency,
    ranked.document_count,
    NOT ranked.is_stop_word
    AND ranked.frequency >= parameters.min_count
    AND coalesce(ranked.place <= parameters.max_words, TRUE) AS kept,
    kept AND (ranked.is_listed OR parameters.contexts IS NULL) AS is_context  -- noqa: RF02
FROM ranked
CROSS JOIN parameters
ORDER BY ranked.frequency DESC, ranked.word ASC

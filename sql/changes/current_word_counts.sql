-- One row for each word, as counted so far.
SELECT
    word_id,
    word,
    frequency,
    document_count
FROM vocabulary

-- As document_counts, for a corpus without its text, which has no use for the columns' units.
-- reads: token_ids
SELECT
    word_id,
    doc_id,
    count(*) AS count,
    0::DOUBLE AS column_units
FROM token_ids
GROUP BY word_id, doc_id

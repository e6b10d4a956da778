-- One row for each of $words that occurs.
-- reads: marginals_by_id vocabulary
SELECT
    vocabulary.word_id,
    vocabulary.word,
    vocabulary.frequency,
    vocabulary.document_count,
    vocabulary.kept,
    vocabulary.is_context,
    coalesce(marginals_by_id.row_total, 0) AS row_total
FROM vocabulary
LEFT JOIN marginals_by_id ON vocabulary.word_id = marginals_by_id.word_id
WHERE vocabulary.word IN (SELECT unnest($words::VARCHAR[]))

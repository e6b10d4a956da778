-- One row for each of $words that occurs.
SELECT
    vocabulary.*,
    coalesce(marginals_by_id.row_total, 0) AS row_total
FROM vocabulary
LEFT JOIN marginals_by_id ON vocabulary.word_id = marginals_by_id.word_id
WHERE vocabulary.word IN (SELECT unnest($words::VARCHAR[]))

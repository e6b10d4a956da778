-- Words whose counts in the documents do not add up to their frequency and their column's total.
-- reads: document_counts marginals_by_id parameters vocabulary
WITH sums AS (
    SELECT
        word_id,
        sum(count) AS frequency,
        count(*) FILTER (WHERE count > 0) AS document_count,
        sum(column_units) AS column_units
    FROM document_counts
    GROUP BY word_id
)

SELECT vocabulary.word
FROM vocabulary
FULL JOIN sums ON vocabulary.word_id = sums.word_id
LEFT JOIN marginals_by_id ON vocabulary.word_id = marginals_by_id.word_id AND vocabulary.is_context
CROSS JOIN parameters
WHERE
    parameters.keep_text AND (
        vocabulary.frequency IS DISTINCT FROM sums.frequency
        OR vocabulary.document_count IS DISTINCT FROM sums.document_count
        OR abs(marginals_by_id.column_total - sums.column_units / parameters.weight_scale)
        > 1e-9 * (marginals_by_id.column_total + 1)
    )

-- One row for each of the $k kept words whose use differs most between target and reference.
-- log_ratio = log2 of the ratio of its two rates, where a count of 0 stands as 0.5.
-- reads: association vocabulary
WITH sides AS (
    SELECT
        *,
        row_total - count AS reference_count,
        grand_total - column_total AS reference_total,
        CASE sign(count - expected) WHEN 1 THEN 'over' WHEN -1 THEN 'under' ELSE 'same' END AS use
    FROM association
)

SELECT
    vocabulary.word_id,
    vocabulary.word,
    sides.count AS frequency,
    sides.reference_count AS reference_frequency,
    sides.log_likelihood,
    log2(
        (greatest(sides.count, 0.5) / sides.column_total)
        / (greatest(sides.reference_count, 0.5) / sides.reference_total)
    ) AS log_ratio,
    sides.use
FROM sides
INNER JOIN vocabulary ON sides.word_id = vocabulary.word_id
WHERE
    vocabulary.kept
    AND sides.use = coalesce($use, sides.use)
    AND sides.sources >= $min_sources
    AND sides.row_total >= $min_frequency
ORDER BY sides.log_likelihood DESC, vocabulary.word ASC
LIMIT $k

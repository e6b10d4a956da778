-- One row for each kept word that the target or the reference uses.
-- log_ratio = log2 of the ratio of its two rates, where a count of 0 stands as 0.5.
-- reads: association vocabulary
-- given: side_counts
WITH too_narrow AS (
    SELECT word_id FROM side_counts
    WHERE $min_sources > 1
    GROUP BY word_id
    HAVING count(DISTINCT source_id) < $min_sources
),

sides AS (
    SELECT
        *,
        row_total - count AS reference_count,
        grand_total - column_total AS reference_total,
        -- A word that is in no paired source has only its plain counts.
        weighted_count + weighted_reference > 0 AS is_weighted,
        if(is_weighted, weighted_count, count) AS ours,
        if(is_weighted, weighted_reference, reference_count) AS theirs
    FROM association
)

SELECT
    0 AS group_id,
    vocabulary.word_id,
    vocabulary.word,
    sides.count AS frequency,
    sides.reference_count AS reference_frequency,
    sides.log_likelihood,
    log2(
        (greatest(sides.ours, 0.5) / sides.column_total)
        / (greatest(sides.theirs, 0.5) / sides.reference_total)
    ) AS log_ratio,
    CASE sign(sides.ours * sides.reference_total - sides.theirs * sides.column_total)
        WHEN 1 THEN 'over' WHEN -1 THEN 'under' ELSE 'same'
    END AS use
FROM sides
INNER JOIN vocabulary ON sides.word_id = vocabulary.word_id
ANTI JOIN too_narrow ON sides.word_id = too_narrow.word_id
WHERE
    vocabulary.kept
    AND vocabulary.word NOT IN (SELECT unnest($exclude::VARCHAR[]))
    AND sides.row_total >= $min_frequency

-- The $k shared contexts that are best attested with both words, with their two counts.
-- A context is as good as its weaker side: the lower PPMI times the logarithm of the lower count.
-- reads: count_cells parameters vocabulary
-- given: shared
WITH counts AS (
    SELECT
        vocabulary.word AS context,
        sum(count_cells.units / parameters.weight_scale) FILTER (count_cells.word_id = $a)
            AS a_count,
        sum(count_cells.units / parameters.weight_scale) FILTER (count_cells.word_id = $b)
            AS b_count
    FROM count_cells
    INNER JOIN vocabulary ON count_cells.context_id = vocabulary.word_id
    CROSS JOIN parameters
    WHERE count_cells.word_id IN ($a, $b)
    GROUP BY vocabulary.word
)

SELECT
    shared.*,
    counts.a_count AS count_a,
    counts.b_count AS count_b
FROM shared
INNER JOIN counts ON shared.context = counts.context
ORDER BY
    least(shared.ppmi_a, shared.ppmi_b) * ln(greatest(least(count_a, count_b), 1)) DESC,
    shared.contribution DESC,
    shared.context ASC
LIMIT $k

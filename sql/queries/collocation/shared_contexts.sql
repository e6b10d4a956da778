-- One row for each of the $k first contexts that two words share.
-- contribution = ppmi_a * ppmi_b / (|a| |b|), so that all of them sum to the cosine.
-- With $by_evidence, a context is as good as its weaker side: the lower PPMI times the logarithm
-- of the lower count.
-- reads: count_cells parameters ppmi_cells vocabulary
WITH both_rows AS MATERIALIZED (
    SELECT
        ppmi_cells.*,
        count_cells.units / parameters.weight_scale AS count,
        sqrt(sum(ppmi_cells.ppmi ** 2) OVER (PARTITION BY ppmi_cells.word_id)) AS length
    FROM ppmi_cells
    INNER JOIN count_cells
        ON
            ppmi_cells.word_id = count_cells.word_id
            AND ppmi_cells.context_id = count_cells.context_id
    CROSS JOIN parameters
    WHERE ppmi_cells.word_id IN ($a, $b) AND count_cells.word_id IN ($a, $b)
)

SELECT
    vocabulary.word AS context,
    row_a.ppmi AS ppmi_a,
    row_b.ppmi AS ppmi_b,
    row_a.ppmi * row_b.ppmi / (row_a.length * row_b.length) AS contribution,
    row_a.count AS count_a,
    row_b.count AS count_b
FROM both_rows AS row_a
INNER JOIN both_rows AS row_b ON row_a.context_id = row_b.context_id
INNER JOIN vocabulary ON row_a.context_id = vocabulary.word_id
WHERE row_a.word_id = $a AND row_b.word_id = $b
ORDER BY
    if($by_evidence, least(ppmi_a, ppmi_b) * ln(greatest(least(count_a, count_b), 1)), 0) DESC,
    contribution DESC,
    context ASC
LIMIT $k

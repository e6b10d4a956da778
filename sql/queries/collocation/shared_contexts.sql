-- One row for each context that two words share.
-- contribution = ppmi_a * ppmi_b / (|a| |b|), so that all of them sum to the cosine.
-- reads: ppmi_cells vocabulary
WITH row_a AS MATERIALIZED (
    SELECT * FROM ppmi_cells
    WHERE word_id = $a
),

row_b AS MATERIALIZED (
    SELECT * FROM ppmi_cells
    WHERE word_id = $b
),

lengths AS (
    SELECT
        (SELECT sqrt(sum(ppmi * ppmi)) FROM row_a) AS length_a,
        (SELECT sqrt(sum(ppmi * ppmi)) FROM row_b) AS length_b
)

SELECT
    vocabulary.word AS context,
    row_a.ppmi AS ppmi_a,
    row_b.ppmi AS ppmi_b,
    row_a.ppmi * row_b.ppmi / (lengths.length_a * lengths.length_b) AS contribution
FROM row_a
INNER JOIN row_b ON row_a.context_id = row_b.context_id
INNER JOIN vocabulary ON row_a.context_id = vocabulary.word_id
CROSS JOIN lengths
ORDER BY contribution DESC, context ASC
LIMIT $k

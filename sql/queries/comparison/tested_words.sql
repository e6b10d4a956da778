-- One row for each word or query that the two sides use often enough, the commonest first.
-- If some $words are asked for, there are those and the $peers next to each, on either side.
-- given: source_counts
WITH used AS (
    SELECT
        word,
        sum(count)::BIGINT AS uses,
        coalesce(list_contains($words::VARCHAR[], word), TRUE) AS is_asked
    FROM source_counts
    GROUP BY word
    HAVING
        uses >= $min_frequency
        -- Two uses on one side say nothing of its company there, however many the other has.
        AND sum(count * group_id) BETWEEN $min_frequency / 10 AND uses - $min_frequency / 10
)

SELECT * FROM used
WINDOW peers AS (ORDER BY uses DESC, word ASC ROWS BETWEEN $peers PRECEDING AND $peers FOLLOWING)
QUALIFY bool_or(is_asked) OVER peers
ORDER BY uses DESC, word ASC

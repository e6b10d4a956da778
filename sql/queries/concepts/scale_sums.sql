-- One row for each source behind each row of a scale, with the score of that source alone.
-- noise is the variance that this score would have if its tokens were independent.
-- given: valued_counts
WITH centred AS (
    SELECT
        *,
        value - sum(value * weight) OVER whole / sum(weight) OVER whole AS departure
    FROM valued_counts
    WINDOW whole AS (PARTITION BY word)
)

SELECT
    word,
    group_id,
    source_id,
    sum(centred.count) AS count,
    sum(centred.weight) AS weight,
    sum(centred.weight * value) / sum(centred.weight) AS outcome,
    sum((centred.weight * departure) ** 2 / centred.count) / sum(centred.weight) ** 2 AS noise
FROM centred
GROUP BY word, group_id, source_id

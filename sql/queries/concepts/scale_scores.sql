-- One row for each of the $labels in each group: the weighted mean of its terms' values, and the
-- $k terms that add most to that score on its own side of 0.
-- given: sources valued_counts
WITH by_term AS (
    SELECT
        word,
        group_id,
        term,
        sum(valued_counts.count) AS count,
        sum(weight * value) / sum(sum(weight)) OVER (PARTITION BY word, group_id) AS part
    FROM valued_counts
    GROUP BY word, group_id, term
),

signed AS (
    SELECT
        *,
        round(part * sign(sum(part) OVER (PARTITION BY word, group_id)), 12) AS push
    FROM by_term
),

scores AS (
    SELECT
        word,
        group_id,
        sum(signed.count) AS count,
        sum(part) AS score,
        min_by(term, (-push, term), $k) FILTER (push > 0) AS words
    FROM signed
    GROUP BY word, group_id
),

asked AS (
    SELECT DISTINCT
        group_id,
        unnest($labels::VARCHAR[]) AS word,
        generate_subscripts($labels::VARCHAR[], 1) AS place
    FROM sources
)

SELECT
    asked.word,
    asked.group_id,
    coalesce(scores.count, 0)::DOUBLE AS count,
    scores.score,
    coalesce(scores.words, []) AS words
FROM asked
LEFT JOIN scores ON asked.word = scores.word AND asked.group_id = scores.group_id
ORDER BY asked.place, asked.group_id

-- One row for each source behind each row of a scale, with the score of that source alone.
-- given: valued_counts
SELECT
    word,
    group_id,
    source_id,
    sum(valued_counts.count) AS count,
    sum(valued_counts.weight) AS weight,
    sum(valued_counts.weight * value) / sum(valued_counts.weight) AS outcome
FROM valued_counts
GROUP BY word, group_id, source_id

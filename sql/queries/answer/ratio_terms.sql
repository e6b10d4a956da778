-- Each source's part in a log_ratio: a word's two counts, times the two sides' sizes the other way.
-- given: shown_rows side_counts
SELECT
    shown_rows.row_id,
    0 AS group_id,
    side_counts.source_id,
    sum(side_counts.count) AS hits,
    sum(side_counts.count * (1 - side_counts.group_id)) AS numerator,
    sum(side_counts.count * side_counts.group_id) AS denominator
FROM side_counts
INNER JOIN shown_rows ON side_counts.word_id = shown_rows.word_id
GROUP BY shown_rows.row_id, side_counts.source_id
UNION ALL BY NAME
SELECT
    0 AS group_id,
    side_counts.source_id,
    sum(side_counts.count * side_counts.group_id) AS numerator,
    sum(side_counts.count * (1 - side_counts.group_id)) AS denominator
FROM side_counts
GROUP BY side_counts.source_id

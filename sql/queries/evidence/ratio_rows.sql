-- The row_counts of a log_ratio: each shown word's count on the two sides, in each source.
-- reads: shown_rows side_counts vocabulary
SELECT
    shown_rows.row_id,
    0 AS group_id,
    side_counts.source_id,
    sum(side_counts.count * (1 - side_counts.group_id)) AS hits,
    sum(side_counts.count * side_counts.group_id) AS base,
    sum(side_counts.count) AS seen
FROM side_counts
INNER JOIN vocabulary ON side_counts.word_id = vocabulary.word_id
INNER JOIN shown_rows ON vocabulary.word = shown_rows.word
GROUP BY shown_rows.row_id, side_counts.source_id

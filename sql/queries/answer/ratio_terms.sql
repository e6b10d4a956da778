-- Each source's part in a log_ratio: a word's two counts, times the two sides' sizes the other way.
-- A paired comparison has the sizes in its weights already.
-- given: samples shown_rows side_counts
SELECT
    shown_rows.row_id,
    0 AS group_id,
    side_counts.source_id,
    sum(side_counts.count) AS hits,
    sum(side_counts.count * samples.pair_weight * (1 - side_counts.group_id)) AS numerator,
    sum(side_counts.count * samples.pair_weight * side_counts.group_id) AS denominator
FROM side_counts
INNER JOIN shown_rows ON side_counts.word_id = shown_rows.word_id
INNER JOIN samples
    ON side_counts.group_id = samples.group_id AND side_counts.source_id = samples.source_id
GROUP BY shown_rows.row_id, side_counts.source_id
UNION ALL BY NAME
SELECT
    0 AS group_id,
    source_id,
    sum(if(is_paired, 0, size * samples.group_id)) AS numerator,
    sum(if(is_paired, 0, size * (1 - samples.group_id))) AS denominator
FROM samples
GROUP BY source_id

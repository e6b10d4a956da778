-- One row for each term behind each row of a scale: its share of the weight there.
-- given: scored_rows valued_counts
SELECT
    scored_rows.row_id,
    valued_counts.term_id,
    sum(valued_counts.weight)
    / sum(sum(valued_counts.weight)) OVER (PARTITION BY scored_rows.row_id) AS share
FROM valued_counts
INNER JOIN scored_rows USING (word, group_id)  -- noqa: ST07
GROUP BY scored_rows.row_id, valued_counts.term_id

-- One row for each word: its count in group 0 (the target) against that in group 1 as well.
-- The weighted counts differ from those only in a paired comparison.
-- given: samples side_counts
WITH totals AS (
    SELECT
        sum(size * (1 - group_id)) AS column_total,
        sum(size) AS grand_total
    FROM samples
),

by_word AS (
    SELECT
        side_counts.word_id,
        sum(side_counts.count * (1 - group_id)) AS count,
        sum(side_counts.count) AS row_total,
        sum(side_counts.count * samples.pair_weight * (1 - group_id)) AS weighted_count,
        sum(side_counts.count * samples.pair_weight * group_id) AS weighted_reference
    FROM side_counts
    INNER JOIN samples USING (group_id, source_id)  -- noqa: ST07
    GROUP BY side_counts.word_id
)

SELECT
    by_word.*,
    totals.*
FROM by_word
CROSS JOIN totals

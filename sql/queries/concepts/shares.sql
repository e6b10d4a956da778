-- One row for each of the $labels in each group that has any: its share of them all.
-- effective_size is the number of independent lines that would give the share its variance among
-- the sources, and is no more than their weights allow (Kish). degrees_of_freedom is one less than
-- the number of equal sources that would be as good.
-- given: label_counts
WITH by_source AS (
    SELECT
        group_id,
        source_id,
        sum(weight) AS total,
        sum(squares) AS squares
    FROM label_counts
    GROUP BY group_id, source_id
),

by_group AS (
    SELECT
        group_id,
        count(*) AS group_sources,
        sum(by_source.total) AS total,
        sum(by_source.total ** 2) AS total_squares,
        sum(by_source.total) ** 2 / sum(squares) AS kish_size
    FROM by_source
    GROUP BY group_id
),

asked AS (
    SELECT
        unnest($labels::VARCHAR[]) AS label,
        generate_subscripts($labels::VARCHAR[], 1) AS place
),

sums AS (
    SELECT
        group_id,
        label_counts.label,
        sum(label_counts.count) AS count,
        sum(label_counts.weight) AS weight,
        sum(label_counts.weight ** 2) AS weight_squares,
        sum(label_counts.weight * by_source.total) AS products
    FROM label_counts
    INNER JOIN by_source USING (group_id, source_id)  -- noqa: ST07
    GROUP BY group_id, label_counts.label
),

estimates AS (
    SELECT
        asked.*,
        by_group.*,
        coalesce(sums.count, 0) AS count,
        least(coalesce(sums.weight, 0) / by_group.total, 1) AS share,
        by_group.total ** 2 / by_group.total_squares - 1 AS degrees_of_freedom,
        (sums.weight_squares - 2 * share * sums.products + share ** 2 * by_group.total_squares)
        / nullif(by_group.total ** 2 - by_group.total_squares, 0) AS variance
    FROM asked
    CROSS JOIN by_group
    LEFT JOIN sums ON asked.label = sums.label AND by_group.group_id = sums.group_id
)

SELECT
    label,
    group_id,
    count,
    share,
    group_sources,
    degrees_of_freedom,
    least(kish_size, if(variance > 1e-15, share * (1 - share) / variance, NULL)) AS effective_size
FROM estimates
ORDER BY place, group_id

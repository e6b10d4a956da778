-- One row for each context of each word: its count on the target's side against that on both.
-- Each count leaves out the source that has most of it, so that no book's favourite phrase leads.
-- given: bundles contexts_by_bundle
WITH sides AS (
    SELECT DISTINCT
        sample_id,
        group_id
    FROM bundles
),

by_side AS (
    SELECT
        contexts_by_bundle.row_id,
        contexts_by_bundle.context_id,
        sides.group_id,
        sum(contexts_by_bundle.count) - max(contexts_by_bundle.count) AS steady_count,
        sum(sum(contexts_by_bundle.count)) OVER (
            PARTITION BY contexts_by_bundle.row_id, sides.group_id
        ) AS side_total
    FROM contexts_by_bundle
    INNER JOIN sides ON contexts_by_bundle.sample_id = sides.sample_id
    GROUP BY contexts_by_bundle.row_id, contexts_by_bundle.context_id, sides.group_id
)

SELECT
    row_id,
    context_id,
    sum(steady_count * (1 - group_id)) AS count,
    sum(steady_count) AS row_total,
    max(max(side_total * (1 - group_id))) OVER (PARTITION BY row_id) AS column_total,
    column_total + max(max(side_total * group_id)) OVER (PARTITION BY row_id) AS grand_total
FROM by_side
GROUP BY row_id, context_id

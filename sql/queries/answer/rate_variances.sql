-- One row for each of some items in each group: its count, and the variance of its rate among the
-- sources, relative to the rate's square. With h a source's share of the hits and s of the size,
-- variance = sum (h - s)^2 / (1 - sum s^2). The square is multiplied out, so that a source without
-- a hit needs no row. 1 / sum s^2 is the number of equal sources that would be as good.
-- given: item_counts items sources
WITH sized AS (
    SELECT
        *,
        size / sum(size) OVER (PARTITION BY group_id) AS share
    FROM sources
    WHERE size > 0
),

by_group AS (
    SELECT
        group_id,
        count(*) AS group_sources,
        sum(size) AS size,
        sum(share ** 2) AS concentration
    FROM sized
    GROUP BY group_id
),

sums AS (
    SELECT
        group_id,
        item_counts.item,
        sum(item_counts.count) AS hits,
        sum(item_counts.count ** 2) / hits ** 2 - 2 * sum(item_counts.count * sized.share) / hits
            AS squares
    FROM item_counts
    INNER JOIN sized USING (group_id, source_id)  -- noqa: ST07
    GROUP BY group_id, item_counts.item
)

SELECT
    items.group_id,
    items.item,
    by_group.size,
    by_group.concentration,
    coalesce(sums.hits, 0) AS count,
    (sums.squares + by_group.concentration) / (1 - by_group.concentration) AS variance
FROM items
INNER JOIN by_group ON items.group_id = by_group.group_id
LEFT JOIN sums ON items.group_id = sums.group_id AND items.item = sums.item
WHERE by_group.group_sources >= $least_sources

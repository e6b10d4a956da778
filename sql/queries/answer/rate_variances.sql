-- One row for each of some items in each group: its count, and the variance of its rate among the
-- sources, relative to the rate's square. With h a source's share of the hits and s of the size,
-- variance = sum (h - s)^2 / (1 - sum s^2). The square is multiplied out, so that a source without
-- a hit needs no row. 1 / sum s^2 is the number of equal sources that would be as good.
-- top_excess is the most hits that a source has beyond its share.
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

cells AS (
    SELECT
        group_id,
        item_counts.item,
        item_counts.count,
        sized.share,
        sum(item_counts.count) OVER (PARTITION BY group_id, item_counts.item) AS hits
    FROM item_counts
    INNER JOIN sized USING (group_id, source_id)  -- noqa: ST07
),

sums AS (
    SELECT
        group_id,
        item,
        hits,
        count(*) AS sources_with_hits,
        max(count - share * hits) AS top_excess,
        sum(count ** 2) / hits ** 2 - 2 * sum(count * share) / hits AS squares
    FROM cells
    GROUP BY group_id, item, hits
)

SELECT
    items.group_id,
    items.item,
    by_group.size,
    by_group.concentration,
    sums.sources_with_hits,
    sums.top_excess,
    coalesce(sums.hits, 0) AS count,
    (sums.squares + by_group.concentration) / (1 - by_group.concentration) AS variance
FROM items
INNER JOIN by_group ON items.group_id = by_group.group_id
LEFT JOIN sums ON items.group_id = sums.group_id AND items.item = sums.item
WHERE by_group.group_sources >= $least_sources

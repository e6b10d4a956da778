-- One row for each word: the 95% limits of the ratio of its two rates, from the limits of each
-- (Donner and Zou 2012). The upper limit is the inverse of the lower one with the sides swapped.
-- A side without a hit could have bursts like those of the other.
-- given: rate_limits
WITH sides AS (
    SELECT
        * REPLACE (
            if(rate > 0, highest, highest * max(burst) OVER (PARTITION BY item)) AS highest
        )
    FROM rate_limits
),

one_way AS (
    SELECT
        own.item,
        own.group_id,
        own.rate * other.rate AS product,
        own.lowest * (2 * own.rate - own.lowest) AS below,
        other.highest * (2 * other.rate - other.highest) AS above,
        if(below > 0, below / (product + sqrt(greatest(product ** 2 - below * above, 0))), 0)
            AS least_ratio
    FROM sides AS own
    INNER JOIN sides AS other ON own.item = other.item AND own.group_id <> other.group_id
    WHERE own.rate + other.rate > 0
)

SELECT
    0 AS group_id,
    item,
    NULL::DOUBLE AS rate,
    sum(least_ratio * (1 - group_id)) AS lowest,
    coalesce(1 / nullif(sum(least_ratio * group_id), 0), 'inf') AS highest
FROM one_way
GROUP BY item

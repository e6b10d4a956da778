-- The variances of a word's two rates, without the part that they share. A source that is on both
-- sides and favours the word raises both rates, which leaves their ratio as it was.
-- covariance = sum (h - s) (h' - s'), multiplied out as in rate_variances.
-- given: item_counts rate_variances sources
WITH shares AS (
    SELECT
        source_id,
        sum(size * (1 - group_id)) / sum(sum(size * (1 - group_id))) OVER () AS ours,
        sum(size * group_id) / sum(sum(size * group_id)) OVER () AS theirs
    FROM sources
    GROUP BY source_id
),

by_source AS (
    SELECT
        item,
        source_id,
        sum(count * (1 - group_id)) AS ours,
        sum(count * group_id) AS theirs
    FROM item_counts
    GROUP BY item, source_id
),

covariances AS (
    SELECT
        by_source.item,
        sum(by_source.ours * by_source.theirs) / (sum(by_source.ours) * sum(by_source.theirs))
        - sum(by_source.ours * shares.theirs) / sum(by_source.ours)
        - sum(by_source.theirs * shares.ours) / sum(by_source.theirs)
        + (SELECT sum(every.ours * every.theirs) FROM shares AS every) AS covariance
    FROM by_source
    INNER JOIN shares ON by_source.source_id = shares.source_id
    GROUP BY by_source.item
    HAVING least(sum(by_source.ours), sum(by_source.theirs)) > 0
),

apart AS (
    SELECT
        item,
        sum(variance * (1 - concentration)) AS squares
    FROM rate_variances
    GROUP BY item
    HAVING squares > 1e-12
)

SELECT  -- noqa: LT09
    rate_variances.* REPLACE (
        rate_variances.variance * coalesce(1 - 2 * covariances.covariance / apart.squares, 1)
            AS variance,
        -- A ratio's limit moves both rates at once, which is cautious enough without these two.
        NULL::BIGINT AS sources_with_hits,
        NULL::DOUBLE AS top_excess
    )
FROM rate_variances
LEFT JOIN covariances ON rate_variances.item = covariances.item
LEFT JOIN apart ON rate_variances.item = apart.item

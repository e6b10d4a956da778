-- One row for each range of a relation's $key, in order. The rows of a range have a $size of
-- about $most in all, or more if those of one key do.
-- given: relation
WITH sizes AS (
    SELECT
        $key AS key_value,
        sum($size) AS size
    FROM relation
    GROUP BY key_value
),

numbered AS (
    SELECT
        key_value,
        -- The ranges are made equal, so that the last is not a sliver.
        ceil(sum(size) OVER () / $most) AS ranges,
        floor(ranges * (sum(size) OVER (ORDER BY key_value) - size) / sum(size) OVER ()) AS number
    FROM sizes
    WHERE size > 0
)

SELECT
    min(key_value) AS first_key,
    max(key_value) AS last_key
FROM numbered
GROUP BY number
ORDER BY first_key

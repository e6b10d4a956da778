-- One row for each rate, with its 95% limits. Hits come in bursts, so a count is worth only
-- `effective` independent ones: as many as would give the rate its variance, and fewer still if
-- the sources are few (Korn and Graubard 1998). The limits are Byar's for that Poisson count.
-- given: rate_variances
WITH students AS (
    SELECT
        *,
        greatest(1 / concentration - 1, 1) AS freedom,
        -- Fisher's series for Student's t.
        1.96 + 2.372 / freedom + 2.823 / freedom ** 2 + 2.556 / freedom ** 3 + 1.59 / freedom ** 4
            AS t
    FROM rate_variances
),

bursts AS (
    SELECT
        *,
        greatest(least(coalesce(variance, 0) * (t / 1.96) ** 2, 1) * count, 1) AS burst,
        count / burst AS effective,
        effective + 1 AS one_more
    FROM students
)

SELECT
    group_id,
    item,
    burst,
    count / size AS rate,
    rate * if(count > 0, greatest(1 - 1 / (9 * effective) - 1.96 / 3 / sqrt(effective), 0) ** 3, 0)
        AS lowest,
    burst * one_more / size * (1 - 1 / (9 * one_more) + 1.96 / 3 / sqrt(one_more)) ** 3 AS highest
FROM bursts

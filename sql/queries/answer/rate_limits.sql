-- One row for each rate, with its 95% limits. Hits come in bursts, so a count is worth only
-- `effective` independent ones: as many as would give the rate its variance, and fewer still if
-- that variance rests on few sources (Korn and Graubard 1998). The limits are Byar's for that
-- Poisson count, and the upper one allows for one more burst (Fay and Feuer 1997).
-- given: rate_variances
WITH students AS (
    SELECT
        *,
        -- Satterthwaite's degrees of freedom, for a word that most sources lack.
        greatest(least(1 / concentration - 1, 2 * sources_with_hits), 1) AS freedom,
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
        greatest(burst, top_excess) AS unseen,
        (count + unseen) ** 2 / (count * burst + unseen ** 2) AS one_more
    FROM students
)

SELECT
    group_id,
    item,
    burst,
    count / size AS rate,
    rate * if(count > 0, greatest(1 - 1 / (9 * effective) - 1.96 / 3 / sqrt(effective), 0) ** 3, 0)
        AS lowest,
    (count + unseen) / size * (1 - 1 / (9 * one_more) + 1.96 / 3 / sqrt(one_more)) ** 3 AS highest
FROM bursts

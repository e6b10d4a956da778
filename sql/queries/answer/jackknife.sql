-- One row for each row of an answer: the standard error of its estimate, leaving out each source.
-- An estimate is the logarithm of two ratios of sums over the sources: the row's own, times one
-- that its group shares. `terms` has each source's part in both; the shared one has no row_id.
-- given: terms
WITH influences AS (
    -- How far the logarithm moves without the source. Half a count keeps a lone source's finite.
    SELECT
        *,
        ln(1 - denominator / (sum(denominator) OVER same_ratio + 0.5))
        - ln(1 - numerator / (sum(numerator) OVER same_ratio + 0.5)) AS influence
    FROM terms
    WINDOW same_ratio AS (PARTITION BY group_id, row_id)
),

shared AS (
    SELECT * FROM influences
    WHERE row_id IS NULL
),

own AS (
    SELECT
        influences.* REPLACE (influences.influence + shared.influence AS influence),
        shared.influence AS shared_influence
    FROM influences
    INNER JOIN shared
        ON influences.group_id = shared.group_id AND influences.source_id = shared.source_id
    WHERE influences.row_id IS NOT NULL
),

-- A source that has no part in a row's own ratio has the shared influence alone.
group_sums AS (
    SELECT
        group_id,
        count(*) AS n,
        sum(denominator) AS denominator,
        sum(influence) AS total,
        sum(influence ** 2) AS squares,
        sum(influence ** 4) AS fourths
    FROM shared
    GROUP BY group_id
),

sums AS (
    SELECT
        own.row_id,
        group_sums.n,
        sum(own.numerator) AS numerator,
        any_value(group_sums.denominator) AS shared_denominator,
        -- If the row's own two sums were counts of independent tokens.
        sqrt(1 / greatest(sum(own.numerator), 0.5) + 1 / greatest(sum(own.denominator), 0.5))
            AS poisson_error,
        group_sums.total + sum(own.influence - own.shared_influence) AS total,
        group_sums.squares + sum(own.influence ** 2 - own.shared_influence ** 2) AS squares,
        group_sums.fourths + sum(own.influence ** 4 - own.shared_influence ** 4) AS fourths
    FROM own
    INNER JOIN group_sums ON own.group_id = group_sums.group_id
    GROUP BY own.row_id, group_sums.n, group_sums.total, group_sums.squares, group_sums.fourths
)

-- Satterthwaite: a variance that rests on a few large influences has few degrees of freedom.
SELECT
    row_id,
    numerator::DOUBLE AS numerator,
    shared_denominator::DOUBLE AS shared_denominator,
    poisson_error,
    if(n >= $least_sources, sqrt(greatest(squares - total ** 2 / n, 0) * (n - 1) / n), NULL)
        AS standard_error,
    least(greatest(2 * squares ** 2 / greatest(fourths - squares ** 2 / n, 1e-30), 2), n - 1)
        AS degrees_of_freedom
FROM sums

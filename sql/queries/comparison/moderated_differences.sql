-- The differences, each with its `evidence`: a moderated t of the sources' scores (Smyth 2004),
-- which cannot exceed what the tokens support. 1 / evidence^2 = 1 / t^2 + 4 / log_likelihood.
-- given: sample_scores samples tested
WITH by_source AS (
    SELECT
        source_id,
        sum(weight * (1 - group_id)) AS target_weight,
        sum(weight * group_id) AS reference_weight
    FROM samples
    GROUP BY source_id
),

design AS (
    SELECT
        sum(target_weight ** 2) AS target_squares,
        sum(reference_weight ** 2) AS reference_squares,
        sum(target_weight * reference_weight) AS products,
        count_if(target_weight > 0) ** -2 + count_if(reference_weight > 0) ** -2 AS prior_weight,
        count_if(target_weight > 0) + count_if(reference_weight > 0) AS samples,
        count_if(target_weight > 0) * count_if(reference_weight > 0) / samples ** 2 AS balance
    FROM by_source
),

parts AS (
    SELECT
        sample_scores.row_id,
        samples.source_id,
        sum(sample_scores.score * samples.weight * (1 - samples.group_id)) AS target,
        sum(sample_scores.score * samples.weight * samples.group_id) AS reference,
        sum(sample_scores.score) AS total,
        sum(sample_scores.score ** 2) AS squares
    FROM sample_scores
    INNER JOIN samples ON sample_scores.sample_id = samples.sample_id
    GROUP BY sample_scores.row_id, samples.source_id
),

-- The variance of the difference of the two means is the sum of each source's squared influence,
-- (target - target_weight * target_mean) - (reference - reference_weight * reference_mean).
-- The square is multiplied out, so that a source without the word needs no row.
sums AS (
    SELECT
        parts.row_id,
        sum(parts.target) AS target_mean,
        sum(parts.reference) AS reference_mean,
        sum((parts.target - parts.reference) ** 2)
        - 2 * target_mean * sum((parts.target - parts.reference) * by_source.target_weight)
        + 2 * reference_mean * sum((parts.target - parts.reference) * by_source.reference_weight)
            AS own_squares,
        sum(parts.squares) AS squares,
        sum(parts.total) AS total
    FROM parts
    INNER JOIN by_source ON parts.source_id = by_source.source_id
    GROUP BY parts.row_id
),

moments AS (
    SELECT
        sums.*,
        design.prior_weight,
        sums.own_squares + sums.target_mean ** 2 * design.target_squares
        + sums.reference_mean ** 2 * design.reference_squares
        - 2 * sums.target_mean * sums.reference_mean * design.products AS variance,
        sums.squares / design.samples - (sums.total / design.samples) ** 2 AS spread,
        greatest(spread - design.balance * (sums.target_mean - sums.reference_mean) ** 2, 0)
            AS within_sides
    FROM sums
    CROSS JOIN design
),

-- Each side is lent one more source. It varies as the word does within the sides, and a little
-- as other words of its frequency do. The constant keeps slight differences back, however steady.
moderated AS (
    SELECT
        tested.*,
        median(moments.spread) OVER (
            PARTITION BY floor(log2(1 + tested.frequency + tested.reference_frequency))
        ) AS usual_spread,
        moments.variance + moments.prior_weight * (0.9 * moments.within_sides + 0.1 * usual_spread)
            AS variance,
        sign(tested.log_ratio) * (moments.target_mean - moments.reference_mean) AS difference
    FROM tested
    INNER JOIN moments ON tested.row_id = moments.row_id
),

scored AS (
    SELECT
        * EXCLUDE (usual_spread, variance, difference),
        greatest(difference, 0) / (sqrt(greatest(variance, 0)) + 0.02) AS t
    FROM moderated
)

SELECT
    * EXCLUDE (t),
    round(t * sqrt(log_likelihood / (log_likelihood + 4 * t ** 2 + 1e-12)), 6) AS evidence
FROM scored

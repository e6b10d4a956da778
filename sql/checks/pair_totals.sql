-- Distances at which the pairs are not as many as the segments' lengths imply.
WITH unnested AS (
    SELECT
        segment_id,
        unnest(word_ids) AS word_id
    FROM tokens_by_id
),

lengths AS (
    SELECT count(*) AS tokens
    FROM unnested
    INNER JOIN vocabulary ON unnested.word_id = vocabulary.word_id
    CROSS JOIN parameters
    WHERE vocabulary.kept OR parameters.gaps = 'keep'
    GROUP BY unnested.segment_id
),

implied AS (
    SELECT
        distance_weights.distance,
        sum(greatest(lengths.tokens - distance_weights.distance, 0)) AS pairs
    FROM lengths
    CROSS JOIN distance_weights
    GROUP BY distance_weights.distance
),

stored AS (
    SELECT
        distance,
        sum(count) AS pairs
    FROM pairs_by_id
    GROUP BY distance
)

SELECT
    implied.distance,
    implied.pairs AS implied_pairs,
    stored.pairs AS stored_pairs
FROM implied
LEFT JOIN stored ON implied.distance = stored.distance
WHERE implied.pairs <> coalesce(stored.pairs, 0)

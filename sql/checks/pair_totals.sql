-- Distances at which the pairs are not as many as the segments' lengths imply.
-- reads: distance_weights pairs_by_id parameters token_ids vocabulary
WITH lengths AS (
    SELECT count(*) AS tokens
    FROM token_ids
    INNER JOIN vocabulary ON token_ids.word_id = vocabulary.word_id
    CROSS JOIN parameters
    WHERE vocabulary.kept OR parameters.gaps = 'keep'
    GROUP BY token_ids.segment_id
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

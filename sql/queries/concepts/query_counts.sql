-- As label_counts, for the hits of some queries, which each weigh 1.
-- given: source_counts
SELECT
    group_id,
    source_id,
    word AS label,
    count::DOUBLE AS count,
    count::DOUBLE AS weight,
    count::DOUBLE AS squares
FROM source_counts

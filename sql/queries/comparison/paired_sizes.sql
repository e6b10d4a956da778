-- One row for each source on each side, its size with its weight in the pairing.
-- given: samples
SELECT
    group_id,
    source_id,
    size * pair_weight AS size
FROM samples

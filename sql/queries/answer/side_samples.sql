-- One row for each sample of a comparison, which is a source on one side.
-- If sources that are on both sides have most of each side's text, the comparison is paired. A
-- count then has Mantel and Haenszel's `pair_weight`, so that sides are compared within a source.
-- Both samples of a pair also have one `test_size`, so that equal rates cancel in the test.
-- `weight` is the sample's part in its side's mean. It grows with size only while that is small,
-- since long texts differ among themselves by more than chance.
-- given: sizes
WITH sized AS (
    SELECT
        *,
        sum(size) OVER (PARTITION BY source_id) - size AS other_size,
        sum(size) OVER (PARTITION BY group_id) AS side_size,
        sum(size) OVER () - side_size AS other_side_size
    FROM sizes
    WHERE size > 0
),

paired_shares AS (
    SELECT sum(if(other_size > 0, size, 0)) / sum(size) AS paired_share FROM sized
    GROUP BY group_id
),

pairing AS (
    SELECT
        *,
        (SELECT $may_pair AND min(paired_shares.paired_share) > 0.5 FROM paired_shares)
            AS is_paired
    FROM sized
),

paired AS (
    SELECT
        *,
        other_size / (size + other_size) AS other_share,
        if(is_paired, other_share * (side_size + other_side_size) / other_side_size, 1)
            AS pair_weight,
        if(is_paired AND other_size > 0, 2 * size * other_share, size) AS test_size,
        test_size / (test_size + median(test_size) OVER () / 2) AS damped_size
    FROM pairing
)

SELECT
    *,
    (row_number() OVER (ORDER BY source_id, group_id) - 1)::INTEGER AS sample_id,
    damped_size / sum(damped_size) OVER (PARTITION BY group_id) AS weight
FROM paired

-- One row for each sample of a comparison, which is a source on one side.
-- If sources that are on both sides have most of each side's text, the comparison is paired. A
-- count then has Mantel and Haenszel's `pair_weight`, so that sides are compared within a source.
-- `weight` is the sample's part in its side's mean. It grows with size only while that is small,
-- since long texts differ among themselves by more than chance.
-- given: sizes
WITH sized AS (
    SELECT
        *,
        sum(size) OVER (PARTITION BY source_id) - size AS other_size,
        sum(size) OVER (PARTITION BY group_id) AS side_size,
        sum(size) OVER () - side_size AS other_side_size,
        size / (size + median(size) OVER () / 2) AS damped_size
    FROM sizes
    WHERE size > 0
),

paired_shares AS (
    SELECT sum(if(other_size > 0, size, 0)) / sum(size) AS paired_share FROM sized
    GROUP BY group_id
),

pairing AS (SELECT $may_pair AND min(paired_share) > 0.5 AS is_paired FROM paired_shares)

SELECT
    (row_number() OVER (ORDER BY sized.source_id, sized.group_id) - 1)::INTEGER AS sample_id,
    sized.* EXCLUDE (damped_size),  -- noqa: RF02
    sized.damped_size / sum(sized.damped_size) OVER (PARTITION BY sized.group_id) AS weight,
    pairing.is_paired,
    if(
        pairing.is_paired,
        sized.other_size / (sized.size + sized.other_size)
        * (sized.side_size + sized.other_side_size) / sized.other_side_size,
        1
    ) AS pair_weight
FROM sized
CROSS JOIN pairing

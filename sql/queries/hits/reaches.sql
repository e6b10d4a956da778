-- One row for each token that a match may have from $nearest to $farthest tokens after its start:
-- the first and the last such start. A segment's own start, <s>, is at -1.
-- given: places
SELECT
    segment_id,
    greatest(position - $farthest::INTEGER, -1) AS first_start,
    position - $nearest::INTEGER AS last_start
FROM places

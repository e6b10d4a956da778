-- One row for each segment from $first_segment on.
-- reads: tokens_by_id
SELECT * FROM tokens_by_id
WHERE segment_id >= $first_segment

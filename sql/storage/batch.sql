-- One row for each segment in a range of ids.
-- reads: tokens_by_id
SELECT * FROM tokens_by_id
WHERE segment_id BETWEEN $first_segment AND $last_segment

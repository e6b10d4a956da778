-- The segments among the first $share of them.
-- reads: counters tokens_by_id
SELECT * FROM tokens_by_id
WHERE segment_id <= (SELECT ceil(counters.next_segment_id * $share)::BIGINT FROM counters)

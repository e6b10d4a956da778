-- One row: the size of a batch.
-- reads: tokens_by_id
SELECT
    coalesce(sum(len(word_ids)), 0) AS tokens,
    coalesce(max(len(word_ids)), 0) AS longest_segment
FROM tokens_by_id

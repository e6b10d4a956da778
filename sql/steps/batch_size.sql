-- One row: the size of a batch.
SELECT
    coalesce(sum(len(word_ids)), 0) AS tokens,
    coalesce(max(len(word_ids)), 0) AS longest_segment
FROM batch

-- One row for each context in each source on one side, counted as a word of that side.
-- given: context_counts
SELECT
    group_id,
    source_id,
    context_id AS word_id,
    count
FROM context_counts

-- One row for each context in each source on one side, counted as a word of that side.
-- given: context_counts
SELECT
    group_id,
    source_id,
    context_id AS word_id,
    units / weight_scale AS count
FROM context_counts

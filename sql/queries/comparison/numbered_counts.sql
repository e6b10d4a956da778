-- One row for each item in each source on each side, by its id.
-- given: item_counts items
SELECT
    item_counts.group_id,
    item_counts.source_id,
    items.word_id,
    item_counts.count::DOUBLE AS count
FROM item_counts
INNER JOIN items ON item_counts.word = items.word

-- As item_counts, for the shown words on both sides, each count with its weight in the pairing.
-- given: differences samples side_counts
SELECT
    group_id,
    side_counts.word_id AS item,
    source_id,
    side_counts.count * samples.pair_weight AS count
FROM side_counts
INNER JOIN samples USING (group_id, source_id)  -- noqa: ST07
WHERE side_counts.word_id IN (SELECT differences.word_id FROM differences)

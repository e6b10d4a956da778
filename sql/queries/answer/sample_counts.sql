-- One row for each of some words in each sample that has it.
-- given: samples side_counts tested
SELECT
    tested.row_id::INTEGER AS row_id,
    samples.sample_id,
    side_counts.count
FROM side_counts
INNER JOIN samples USING (group_id, source_id)  -- noqa: ST07
INNER JOIN tested ON side_counts.word_id = tested.word_id

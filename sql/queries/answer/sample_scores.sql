-- One row for each tested word in each sample that has it: its rate there over its overall rate.
-- The logarithm damps a burst, so that one source cannot outweigh the rest, but hardly touches
-- counts of up to 3, so that short sources are not scored lower than long ones.
-- given: samples side_counts tested
WITH expected AS (
    SELECT
        tested.row_id::INTEGER AS row_id,
        samples.sample_id,
        side_counts.count * samples.test_size / samples.size AS count,
        (tested.frequency + tested.reference_frequency) * samples.test_size
        / (SELECT sum(every.size) FROM samples AS every) AS expected
    FROM side_counts
    INNER JOIN samples
        ON side_counts.group_id = samples.group_id AND side_counts.source_id = samples.source_id
    INNER JOIN tested ON side_counts.word_id = tested.word_id
)

SELECT
    row_id,
    sample_id,
    (ln(1 + count / (expected + 3)) * (expected + 3) / expected)::FLOAT AS score
FROM expected

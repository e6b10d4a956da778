-- One row for each tested word in each unit that has it: its rate there over its overall rate.
-- The logarithm damps a burst, so that one source cannot outweigh the rest, but hardly touches
-- counts of up to 3, so that short sources are not scored lower than long ones.
-- reads: shown_rows side_counts side_units vocabulary
WITH shares AS (
    SELECT
        word_id,
        sum(count) / sum(sum(count)) OVER () AS share
    FROM side_counts
    GROUP BY word_id
),

expected AS (
    SELECT
        shown_rows.row_id,
        side_units.unit,
        side_counts.count,
        shares.share * side_units.size AS expected
    FROM side_counts
    INNER JOIN side_units
        ON
            side_counts.group_id = side_units.group_id
            AND side_counts.source_id = side_units.source_id
    INNER JOIN shares ON side_counts.word_id = shares.word_id
    INNER JOIN vocabulary ON side_counts.word_id = vocabulary.word_id
    INNER JOIN shown_rows ON vocabulary.word = shown_rows.word
)

SELECT
    row_id,
    unit,
    (ln(1 + count / (expected + 3)) * (expected + 3) / expected)::FLOAT AS score
FROM expected

-- One row: a list with the class of each type at [type_id + 1]. Types of one class pass the same
-- tests of a pattern. `class_runs` has the first id of each run of types that share a class.
-- reads: annotation_types class_runs vocabulary
WITH ids AS (
    SELECT
        greatest(
            (SELECT max(vocabulary.word_id) FROM vocabulary),
            (SELECT max(annotation_types.type_id) FROM annotation_types)
        ) + 2 AS beyond
),

runs AS (
    SELECT
        class_runs.*,
        lead(class_runs.first_id, 1, ids.beyond) OVER (ORDER BY class_runs.first_id) AS next_id
    FROM class_runs
    CROSS JOIN ids
)

SELECT flatten(list(repeat([class], next_id - first_id) ORDER BY first_id)) AS classes FROM runs

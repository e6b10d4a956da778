-- One row for each coder of each sample, and one for a sample that has no coder yet.
-- defines: samples
-- reads: sample_lines stored_labels
WITH drawn AS (
    SELECT
        name,
        any_value(query) AS query,
        any_value(selection) AS selection,
        any_value(choices) AS choices,
        count(*) AS lines
    FROM sample_lines
    GROUP BY name
),

progress AS (
    SELECT
        name,
        coder,
        count(DISTINCT line) AS labelled
    FROM stored_labels
    GROUP BY name, coder
)

SELECT
    drawn.*,
    progress.coder,
    coalesce(progress.labelled, 0) AS labelled
FROM drawn
LEFT JOIN progress ON drawn.name = progress.name
ORDER BY drawn.name, progress.coder

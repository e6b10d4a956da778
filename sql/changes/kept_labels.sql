-- One row for each label of $name once some lines have new ones. A line keeps its stratum.
-- reads: stored_labels
-- given: new_labels
WITH own AS (
    SELECT * FROM stored_labels
    WHERE name = $name
),

strata AS (
    SELECT
        line,
        any_value(stratum) AS stratum
    FROM own
    GROUP BY line
)

SELECT
    new_labels.line,
    new_labels.label,
    new_labels.weight,
    coalesce(new_labels.stratum, strata.stratum) AS stratum
FROM new_labels
LEFT JOIN strata ON new_labels.line = strata.line
UNION ALL
SELECT
    line,
    label,
    weight,
    stratum
FROM own
WHERE line NOT IN (SELECT new_labels.line FROM new_labels)

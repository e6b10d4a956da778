-- One row for each type of token, and for each mark of some segments.
-- given: marked_segments token_types
WITH used AS (
    SELECT
        unnest(mark_ids) AS type_id,
        unnest(marks, recursive := TRUE)  -- noqa: AL03
    FROM marked_segments
)

SELECT * FROM token_types
UNION ALL BY NAME
SELECT
    type_id,
    form AS word,
    form,
    form AS lemma,
    'PUNCT' AS pos,
    tag,
    count(*) AS frequency
FROM used
GROUP BY type_id, form, tag

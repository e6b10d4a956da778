-- One row: whether one of some marks passes a test, and whether one of some made-up words does.
WITH samples AS (
    SELECT
        TRUE AS is_mark,
        'PUNCT' AS pos,
        unnest($marks::VARCHAR[]) AS form,
        unnest($mark_tags::VARCHAR[]) AS tag
    UNION ALL
    SELECT
        FALSE AS is_mark,
        unnest($letters::VARCHAR[]) AS pos,
        unnest($letters::VARCHAR[]) AS form,
        unnest($letters::VARCHAR[]) AS tag
),

typed AS (
    SELECT
        *,
        form AS word,
        form AS lemma,
        NULL::VARCHAR AS relation,
        NULL::VARCHAR AS feats,
        NULL::VARCHAR AS entity,
        NULL::VARCHAR AS written,
        NULL::VARCHAR AS part
    FROM samples
)

SELECT
    count(*) FILTER (WHERE is_mark) > 0 AS passes_a_mark,
    count(*) FILTER (WHERE NOT is_mark) > 0 AS passes_anything
FROM typed
WHERE $condition

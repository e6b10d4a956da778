-- One row for each hit, with the words, forms, lemmas or tags that it matched.
-- With $only, just the hits that are behind that row of a word list.
-- given: hits_in_segments token_types
WITH matched AS MATERIALIZED (
    SELECT
        segment_id,
        position,
        length,
        list_select(ids, range(position + 1, position + length + 1)) AS run
    FROM hits_in_segments
),

parts AS (
    SELECT
        run,
        generate_subscripts(run, 1) AS place,
        unnest(run) AS type_id
    FROM (SELECT DISTINCT run FROM matched) AS different
),

labels AS (
    SELECT
        parts.run,
        string_agg(coalesce($by, '_'), ' ' ORDER BY parts.place) AS word
    FROM parts
    INNER JOIN token_types ON parts.type_id = token_types.type_id
    GROUP BY parts.run
)

SELECT
    matched.* EXCLUDE (run),  -- noqa: RF02
    labels.word
FROM matched
INNER JOIN labels ON matched.run = labels.run
WHERE $only::VARCHAR IS NULL OR labels.word = $only::VARCHAR

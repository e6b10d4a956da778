-- One row for each hit, with the words, forms, lemmas or tags that it matched, as $by says.
-- defines: labelled_hits
-- reads: hits_with_ids type_labels
WITH runs AS MATERIALIZED (
    SELECT
        * EXCLUDE (ids),
        array_slice(ids, position + 1, position + length) AS run
    FROM hits_with_ids
),

parts AS (
    SELECT
        run,
        generate_subscripts(run, 1) AS place,
        unnest(run) AS type_id
    FROM (SELECT DISTINCT run FROM runs) AS different
),

labels AS (
    SELECT
        parts.run,
        string_agg(type_labels.label, ' ' ORDER BY parts.place) AS label
    FROM parts
    INNER JOIN type_labels ON parts.type_id = type_labels.type_id
    GROUP BY parts.run
)

SELECT
    runs.* EXCLUDE (run),  -- noqa: RF02
    labels.label
FROM runs
INNER JOIN labels ON runs.run = labels.run

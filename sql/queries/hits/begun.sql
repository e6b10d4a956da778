-- One row for each token that starts a match, or still may after three tokens.
-- A pattern is an automaton that starts at the state 1, fails at 0 and has matched at -1. From
-- there it counts down the tokens that follow, so that the first and shortest match is the one
-- that stands. $steps[(state + 2) * ($classes + 1) + class + 1] is the state after a token, and
-- the class $classes is a segment's end. One look-up for each token, with no branch, is fastest.
-- reads: type_classes typed_segments
WITH classed AS (
    SELECT
        typed_segments.doc_id,
        typed_segments.segment_id,
        typed_segments.start,
        list_transform(typed_segments.ids, lambda id: type_classes.classes[id + 1]) AS classes  -- noqa
    FROM typed_segments
    CROSS JOIN type_classes
),

ahead AS (
    SELECT
        doc_id,
        segment_id,
        start + len(classes) AS stop,
        start + generate_subscripts(classes, 1) - 1 AS position,
        unnest(classes) AS first_class,
        unnest(array_slice(classes, 2, -1)) AS second_class,
        unnest(array_slice(classes, 3, -1)) AS third_class
    FROM classed
),

one AS (
    SELECT
        *,
        list_extract($steps::INTEGER[], 3 * ($classes + 1) + first_class + 1) AS state
    FROM ahead
    WHERE list_contains($openers::INTEGER[], first_class)
),

two AS (
    SELECT
        * REPLACE (
            list_extract(
                $steps::INTEGER[],
                (state + 2) * ($classes + 1) + coalesce(second_class, $classes) + 1
            ) AS state
        )
    FROM one
),

three AS (
    SELECT
        * REPLACE (
            list_extract(
                $steps::INTEGER[],
                (state + 2) * ($classes + 1) + coalesce(third_class, $classes) + 1
            ) AS state
        )
    FROM two
)

SELECT
    doc_id,
    segment_id,
    position,
    stop,
    state,
    3 AS tokens_read
FROM three
WHERE state <> 0

-- One row for each token that starts a match, or still may after three tokens.
-- A pattern is an automaton: $moves[state * $classes + class + 1] is the state after a token.
-- It starts at 1, fails at 0 and has matched at -1. From there it counts down the tokens that
-- follow, so that the first and shortest match is the one that stands.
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

moved AS (
    SELECT
        *,
        list_extract($moves::INTEGER[], $classes + first_class + 1) AS one,
        if(one < 0, -2, list_extract($moves::INTEGER[], one * $classes + second_class + 1)) AS two,
        if(two < 0, two - 1, list_extract($moves::INTEGER[], two * $classes + third_class + 1))
            AS state
    FROM ahead
    WHERE list_contains($openers::INTEGER[], first_class)
)

SELECT
    doc_id,
    segment_id,
    position,
    stop,
    state,
    3 AS tokens_read
FROM moved
WHERE state <> 0

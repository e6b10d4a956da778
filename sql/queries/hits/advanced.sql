-- The attempts that are still open, after up to $reach more tokens. See begun.sql.
-- $moves[state * $classes + class + 1] is the state after a token, until there is a match.
-- reads: attempts type_classes typed_segments
-- The linter does not know lambdas.
-- noqa: disable=CP01,RF02,AL03,PRS
WITH by_segment AS (
    SELECT
        segment_id,
        list(struct_pack(position, stop, state, tokens_read)) AS begun
    FROM attempts
    WHERE state > 0 AND position + tokens_read < stop
    GROUP BY segment_id
),

spread AS (
    SELECT
        typed_segments.doc_id,
        typed_segments.segment_id,
        list_transform(typed_segments.ids, lambda id: type_classes.classes[id + 1]) AS classes,
        unnest(by_segment.begun, recursive := TRUE)
    FROM typed_segments
    INNER JOIN by_segment ON typed_segments.segment_id = by_segment.segment_id
    CROSS JOIN type_classes
),

ahead AS (
    SELECT
        *,
        array_slice(
            classes, position + tokens_read + 1, least(position + tokens_read + $reach, stop)
        ) AS unread
    FROM spread
)

SELECT
    doc_id,
    segment_id,
    position,
    stop,
    list_reduce(
        unread,
        lambda at_state, class: if(
            at_state < 0,
            at_state - 1,
            list_extract($moves::INTEGER[], at_state * $classes + class + 1)
        ),
        state
    ) AS state,
    tokens_read + len(unread) AS tokens_read
FROM ahead

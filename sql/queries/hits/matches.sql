-- One row for each start from which the pattern matches, with its shortest match.
-- An attempt begins in state 0 and reads a token a step, until it has no move or reaches state -1.
-- The class 0 is any token that the pattern does not name; -1 is <s>, and -2 is </s>.
-- given: classed_tokens moves starts
WITH RECURSIVE attempts AS (
    SELECT
        *,
        position AS start,
        0 AS state
    FROM starts
    UNION ALL
    SELECT
        attempts.segment_id,
        attempts.position + 1 AS position,
        attempts.token_count,
        attempts.start,
        moves.next_state AS state
    FROM attempts
    LEFT JOIN classed_tokens
        ON
            attempts.segment_id = classed_tokens.segment_id
            AND attempts.position = classed_tokens.position
    INNER JOIN moves
        ON
            attempts.state = moves.state
            AND moves.class = CASE attempts.position
                WHEN -1 THEN -1
                WHEN attempts.token_count THEN -2
                ELSE coalesce(classed_tokens.class, 0)
            END
)

-- The edges of a segment are no part of a match.
SELECT
    segment_id,
    greatest(start, 0) AS position,
    least(attempts.position, token_count) - greatest(start, 0) AS length
FROM attempts
QUALIFY if(row_number() OVER () > $most_steps, error('The pattern runs away.'), state = -1)

-- One row for each stretch of text that some matches cover. Matches that share a token are one.
-- given: matches
WITH different AS (
    SELECT
        segment_id,
        position::INTEGER AS position,
        max(matches.position + length)::INTEGER AS stop
    FROM matches
    WHERE length > 0
    GROUP BY segment_id, matches.position
),

marked AS (
    SELECT
        *,
        position >= coalesce(max(stop) OVER (
            PARTITION BY segment_id ORDER BY position ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW
        ), 0) AS is_first
    FROM different
),

numbered AS (
    SELECT
        *,
        count_if(is_first) OVER (PARTITION BY segment_id ORDER BY position) AS stretch
    FROM marked
)

SELECT
    segment_id,
    min(numbered.position) AS position,
    max(stop) - min(numbered.position) AS length
FROM numbered
GROUP BY segment_id, stretch

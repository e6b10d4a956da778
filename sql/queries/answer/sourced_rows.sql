-- The rows, each with the number of sources that have a hit, and the largest one's share of those.
-- given: shown_rows terms
WITH spread AS (
    SELECT
        row_id,
        count(*) AS sources,
        max(hits) / sum(hits) AS top_share
    FROM terms
    WHERE hits > 0
    GROUP BY row_id
)

SELECT
    shown_rows.*,
    coalesce(spread.sources, 0) AS sources,
    spread.top_share
FROM shown_rows
LEFT JOIN spread ON shown_rows.row_id = spread.row_id

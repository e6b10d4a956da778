-- The rows, each with the number of sources that have a hit; and of the one that has most, its
-- share of the hits, its name, and its share of the text.
-- given: shown_rows sources terms
WITH spread AS (
    SELECT
        terms.row_id,
        count(*) AS sources,
        max(terms.hits) / sum(terms.hits) AS top_share,
        first(sources.source ORDER BY terms.hits DESC, terms.source_id ASC) AS top_source,
        first(sources.text_share ORDER BY terms.hits DESC, terms.source_id ASC) AS text_share
    FROM terms
    INNER JOIN sources ON terms.group_id = sources.group_id AND terms.source_id = sources.source_id
    WHERE terms.hits > 0
    GROUP BY terms.row_id
)

SELECT
    shown_rows.*,
    coalesce(spread.sources, 0) AS sources,
    spread.top_share,
    spread.top_source,
    spread.text_share
FROM shown_rows
LEFT JOIN spread ON shown_rows.row_id = spread.row_id

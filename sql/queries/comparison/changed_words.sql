-- One row for each of some words, with the source that most outweighs its side's text.
-- given: item_counts supported_rows
WITH spread AS (
    SELECT
        item,
        count(DISTINCT source_id) AS source_count
    FROM item_counts
    GROUP BY item
)

SELECT supported_rows.* REPLACE (spread.source_count AS sources)
FROM supported_rows
INNER JOIN spread ON supported_rows.item = spread.item
QUALIFY
    row_number() OVER (
        PARTITION BY supported_rows.item
        ORDER BY
            2 * supported_rows.top_share - supported_rows.text_share DESC,
            supported_rows.group_id ASC
    ) = 1

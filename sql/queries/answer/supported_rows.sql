-- The rows, each with the number of sources that have a hit; and of the one that has most, its
-- share of the hits and of the text. That source supplies a row if it has its own share of the
-- hits, and over half of those that are left.
-- given: item_counts scored_rows sources
WITH keyed AS (
    SELECT
        *,
        $item AS item
    FROM scored_rows
),

support AS (
    SELECT
        group_id,
        item,
        count(*) AS source_count,
        max(count) / sum(count) AS top_share,
        first(source_id ORDER BY count DESC, source_id ASC) AS top_id
    FROM item_counts
    GROUP BY group_id, item
)

SELECT
    keyed.*,
    coalesce(support.source_count, 0) AS sources,
    support.top_share,
    sources.source AS top_source,
    sources.doc_id,
    sources.text_share,
    coalesce(support.source_count = 1 OR support.top_share > (1 + sources.text_share) / 2, FALSE)
        AS is_one_source,
    CASE
        WHEN support.source_count IS NULL THEN 'No hits'
        WHEN support.source_count = 1 THEN 'One source'
        WHEN is_one_source THEN 'Mostly one source'  -- noqa: RF02
        WHEN support.source_count = 2 THEN 'Two sources'
        ELSE 'Several sources'
    END AS verdict
FROM keyed
LEFT JOIN support ON keyed.group_id = support.group_id AND keyed.item = support.item
LEFT JOIN sources ON support.group_id = sources.group_id AND support.top_id = sources.source_id

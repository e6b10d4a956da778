-- One row for each source that has a hit of one of some rows. A row is a group_id and an $item.
-- given: scored_rows source_counts
WITH wanted AS (
    SELECT
        group_id,
        $item AS item
    FROM scored_rows
),

keyed AS (
    SELECT
        group_id,
        $item AS item,
        source_id,
        count::DOUBLE AS count
    FROM source_counts
    WHERE source_counts.count > 0
)

SELECT keyed.* FROM keyed
SEMI JOIN wanted ON keyed.group_id = wanted.group_id AND keyed.item = wanted.item

-- One row for each token that has a head, from each end: the head sees the relation `amod`, and
-- the dependent sees `amod_of`.
-- defines: dependencies
-- reads: tokens_by_id
WITH links AS (
    SELECT
        doc_id,
        segment_id,
        generate_subscripts(type_ids, 1) - 1 AS position,
        unnest(type_ids) AS type_id,
        unnest(heads) AS head,
        unnest(list_transform(heads, lambda h: type_ids[h + 1])) AS head_type_id  -- noqa: CP01
    FROM tokens_by_id
)

SELECT
    doc_id,
    segment_id,
    type_id AS dependent_id,
    unnest([TRUE, FALSE]) AS is_head,
    unnest([head, position]) AS position,
    unnest([position, head]) AS near_position,
    unnest([head_type_id, type_id]) AS type_id,
    unnest([type_id, head_type_id]) AS near_type_id
FROM links
WHERE head IS NOT NULL

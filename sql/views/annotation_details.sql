-- One row for each annotated token, with its source's own tag, its features and its entity.
-- defines: annotation_details
-- reads: annotation_types tokens_by_id
WITH unnested AS (
    SELECT
        doc_id,
        segment_id,
        generate_subscripts(type_ids, 1) - 1 AS position,
        unnest(type_ids) AS type_id
    FROM tokens_by_id
)

SELECT
    unnested.doc_id,
    unnested.segment_id,
    unnested.position,
    annotation_types.tag,
    annotation_types.feats,
    annotation_types.entity
FROM unnested
INNER JOIN annotation_types ON unnested.type_id = annotation_types.type_id

-- One row for each token, with what its annotator gave.
-- defines: annotations
-- reads: annotation_types tokens_by_id vocabulary
WITH unnested AS (
    SELECT
        doc_id,
        segment_id,
        generate_subscripts(word_ids, 1) - 1 AS position,
        unnest(word_ids) AS word_id,
        unnest(type_ids) AS type_id,
        unnest(heads) AS head
    FROM tokens_by_id
)

SELECT
    unnested.doc_id,
    unnested.segment_id,
    unnested.position,
    coalesce(annotation_types.form, vocabulary.word) AS form,
    annotation_types.lemma,
    annotation_types.pos,
    unnested.head,
    annotation_types.relation
FROM unnested
INNER JOIN vocabulary ON unnested.word_id = vocabulary.word_id
LEFT JOIN annotation_types ON unnested.type_id = annotation_types.type_id

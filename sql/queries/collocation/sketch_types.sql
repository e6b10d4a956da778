-- One row for each annotation type, with its lemma. One that has none stands for itself.
-- defines: sketch_types
-- reads: annotation_types
SELECT
    type_id,
    pos,
    relation,
    coalesce(lemma, form) AS lemma
FROM annotation_types

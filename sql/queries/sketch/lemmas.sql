-- One row for each annotation type, with its lemma, and whether it is the $word, as a $pos.
-- defines: sketch_types
-- reads: annotation_types
SELECT
    type_id,
    relation,
    coalesce(lemma, form) AS lemma,
    coalesce(coalesce(lemma, form) = $word AND ($pos::VARCHAR IS NULL OR pos = upper($pos)), FALSE)
        AS is_wanted
FROM annotation_types

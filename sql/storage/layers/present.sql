-- One row: which kinds of annotation the corpus has.
-- reads: annotation_types
SELECT
    count(*) > 0 AS form,
    count(lemma) > 0 AS lemma,
    count(pos) > 0 AS pos,
    count(relation) > 0 AS relation
FROM annotation_types

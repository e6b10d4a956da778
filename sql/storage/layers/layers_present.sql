-- One row: which kinds of annotation the corpus has.
-- reads: annotation_types
SELECT
    count(*) > 0 AS form,
    count(lemma) > 0 AS lemma,
    count(pos) > 0 AS pos,
    count(relation) > 0 AS relation,
    count(tag) > 0 AS tag,
    count(feats) > 0 AS feats,
    count(entity) > 0 AS entity,
    count(written) > 0 AS written
FROM annotation_types

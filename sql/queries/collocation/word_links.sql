-- One row for each dependency that the lemma $word takes part in, as it sees it.
-- reads: dependencies sketch_types
SELECT
    dependencies.doc_id,
    dependencies.segment_id,
    dependencies.position,
    dependencies.near_position,
    dependents.relation || if(dependencies.is_head, '', '_of') AS relation,
    partners.lemma AS collocate
FROM dependencies
INNER JOIN sketch_types AS words ON dependencies.type_id = words.type_id
INNER JOIN sketch_types AS dependents ON dependencies.dependent_id = dependents.type_id
INNER JOIN sketch_types AS partners ON dependencies.near_type_id = partners.type_id
WHERE
    words.lemma = $word
    AND ($pos::VARCHAR IS NULL OR words.pos = $pos)
    AND dependents.relation IS NOT NULL

-- Segments whose layers do not fit their tokens.
-- reads: annotation_types tokens_by_id
SELECT segment_id FROM tokens_by_id
WHERE
    len(type_ids) <> len(word_ids)
    OR len(heads) <> len(word_ids)
    OR list_max(list_concat(heads, clause_starts)) >= len(word_ids)
UNION
SELECT used.segment_id
FROM (SELECT
    segment_id,
    unnest(type_ids) AS type_id
FROM tokens_by_id) AS used
ANTI JOIN annotation_types ON used.type_id = annotation_types.type_id

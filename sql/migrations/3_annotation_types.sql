-- The table as format 3 has it: with the source's own tags, and the words that a parser split.
-- reads: annotation_types
SELECT
    * EXCLUDE (frequency),
    NULL::VARCHAR AS tag,
    NULL::VARCHAR AS feats,
    NULL::VARCHAR AS entity,
    NULL::VARCHAR AS written,
    NULL::VARCHAR AS part,
    frequency
FROM annotation_types

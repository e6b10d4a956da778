-- One row for each value that an attribute of the annotation has.
-- reads: annotation_types
SELECT DISTINCT unnest(string_split($attribute, '|')) AS label FROM annotation_types
ORDER BY label

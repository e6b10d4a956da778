-- One row: the label and the sources of a question that has no problem. The stamp is a view whose
-- name only this state of this file has. DuckDB looks for a macro's tables in the database that is
-- in use, so in any other it reports that name, which says what to do.
-- given: notes stamp
SELECT
    min(notes.value) FILTER (WHERE notes.name = 'label') AS label,
    min(notes.value) FILTER (WHERE notes.name = 'across') AS counted_by,
    min(notes.value) FILTER (WHERE notes.name = 'problem') AS problem
FROM stamp
CROSS JOIN notes
HAVING CASE WHEN problem IS NULL THEN TRUE ELSE error(problem) END

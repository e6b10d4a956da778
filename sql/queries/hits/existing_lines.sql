-- One row for each of some lines that lies within a document of the corpus.
-- reads: segment_texts
-- given: lines
WITH lengths AS (
    SELECT
        doc_id,
        sum(length(text) + length(ending)) AS characters
    FROM segment_texts
    WHERE doc_id IN (SELECT lines.doc_id FROM lines)
    GROUP BY doc_id
)

SELECT DISTINCT lines.line
FROM lines
INNER JOIN lengths ON lines.doc_id = lengths.doc_id
WHERE lines.start < lines.stop AND lines.stop <= lengths.characters

-- One row for each passage, with its characters.
-- given: passages
SELECT
    passage_id,
    doc_id,
    min(start) AS start,
    max(stop) AS stop
FROM passages
GROUP BY passage_id, doc_id
ORDER BY passage_id

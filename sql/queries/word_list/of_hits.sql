-- One row for each label of the hits in each document.
-- reads: labelled_hits
SELECT
    doc_id,
    label AS word,
    count(*) AS frequency
FROM labelled_hits
GROUP BY doc_id, label

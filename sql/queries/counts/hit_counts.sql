-- One row for each word of some hits in each document.
-- reads: segment_texts
-- given: hits
SELECT
    segment_texts.doc_id,
    hits.word,
    count(*) AS count
FROM hits
INNER JOIN segment_texts ON hits.segment_id = segment_texts.segment_id
GROUP BY segment_texts.doc_id, hits.word

-- One row for each document that has one of some hits.
-- reads: segment_texts
-- given: hits
SELECT DISTINCT doc_id FROM segment_texts
WHERE segment_id IN (SELECT hits.segment_id FROM hits)

-- One row for each segment that a concordance shows.
-- reads: segment_texts shown_hits
SELECT
    segment_texts.segment_id,
    segment_texts.text,
    segment_texts.given_tokens
FROM segment_texts
WHERE segment_texts.segment_id IN (SELECT shown_hits.segment_id FROM shown_hits)

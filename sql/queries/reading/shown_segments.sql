-- One row for each segment that a concordance shows.
-- reads: segment_parses segment_texts
-- given: shown_hits
WITH parses AS (
    SELECT * FROM segment_parses
    WHERE segment_id IN (SELECT shown_hits.segment_id FROM shown_hits)
)

SELECT
    segment_texts.segment_id,
    segment_texts.text,
    segment_texts.given_tokens,
    parses.parse
FROM segment_texts
LEFT JOIN parses ON segment_texts.segment_id = parses.segment_id
WHERE segment_texts.segment_id IN (SELECT shown_hits.segment_id FROM shown_hits)

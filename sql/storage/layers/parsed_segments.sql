-- Some segments in reading order, each with its parse if it has one.
-- reads: segment_parses segment_texts
SELECT
    segment_texts.*,
    segment_parses.parse
FROM segment_texts
LEFT JOIN segment_parses ON segment_texts.segment_id = segment_parses.segment_id
ORDER BY segment_texts.segment_id

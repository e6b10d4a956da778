-- One row for each document of some segments: its text, and a fingerprint by which a sheet proves
-- that it was drawn from that text. The letter keeps a spreadsheet from reading it as a number.
-- given: segments
SELECT
    doc_id,
    string_agg(segments.text || segments.ending, '' ORDER BY segments.segment_id) AS whole,
    't' || left(md5(whole), 12) AS fingerprint
FROM segments
GROUP BY doc_id

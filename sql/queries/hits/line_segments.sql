-- One row for each segment that a line reaches into, with the line's ends as characters of it.
-- given: lines segment_offsets
SELECT
    lines.line,
    segment_offsets.segment_id,
    segment_offsets.text,
    segment_offsets.ending,
    lines.start - segment_offsets.start AS start,
    lines.stop - segment_offsets.start AS stop
FROM lines
INNER JOIN segment_offsets
    ON
        lines.doc_id = segment_offsets.doc_id
        AND lines.stop > segment_offsets.start
        AND lines.start
        < segment_offsets.start + length(segment_offsets.text) + length(segment_offsets.ending)

-- One row for each of some lines, with its text and that around it.
-- given: lines segment_offsets
WITH texts AS (
    SELECT
        lines.line,
        any_value(lines.doc_id) AS doc_id,
        any_value(lines.start) - min(segment_offsets.start) AS start,
        any_value(lines.stop) - min(segment_offsets.start) AS stop,
        string_agg(
            segment_offsets.text || segment_offsets.ending, '' ORDER BY segment_offsets.start
        ) AS around
    FROM lines
    INNER JOIN segment_offsets
        ON
            lines.doc_id = segment_offsets.doc_id
            AND lines.stop > segment_offsets.start
            AND lines.start
            < segment_offsets.start + length(segment_offsets.text || segment_offsets.ending)
    GROUP BY lines.line
)

SELECT
    line,
    doc_id,
    ltrim(right(left(around, start), $reach)) AS "left",
    substr(around, start + 1, stop - start) AS match,
    rtrim(substr(around, stop + 1, $reach), E' \r\n') AS "right"
FROM texts

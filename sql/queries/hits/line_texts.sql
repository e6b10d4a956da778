-- One row for each of some lines, with its text and that around it.
-- given: line_segments
WITH texts AS (
    SELECT
        line,
        arg_min(start, segment_id) AS start,
        arg_min(stop, segment_id) AS stop,
        string_agg(text || ending, '' ORDER BY segment_id) AS around
    FROM line_segments
    GROUP BY line
)

SELECT
    line,
    ltrim(right(left(around, start), $reach)) AS "left",
    substr(around, start + 1, stop - start) AS match,
    rtrim(substr(around, stop + 1, $reach), E' \r\n') AS "right"
FROM texts

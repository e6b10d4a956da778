-- One row for each hit: its `cell`, which is its query in its sample, and the $contexts around it.
-- Summing these pairs first would take longer than all that is then done with them.
-- given: bundles places
WITH windows AS (
    SELECT
        row_id,
        doc_id,
        segment_id * 1000003 + first_place AS place,
        $contexts  -- noqa: AL03
    FROM places
)

SELECT
    windows.row_id * $samples::INTEGER + bundles.sample_id AS cell,
    windows.* EXCLUDE (row_id, doc_id, place)  -- noqa: RF02
FROM windows
INNER JOIN bundles ON windows.doc_id = bundles.doc_id
ORDER BY cell, windows.place

-- As typed_segments, with one row for each stretch that no comma, dash or stop interrupts.
-- reads: typed_segments
WITH bounds AS (
    SELECT
        doc_id,
        segment_id,
        ids,
        unnest(list_prepend(0, clause_starts)) AS start,
        unnest(list_append(clause_starts, len(ids))) AS stop
    FROM typed_segments
)

SELECT
    doc_id,
    segment_id,
    start,
    array_slice(ids, start + 1, stop) AS ids
FROM bounds

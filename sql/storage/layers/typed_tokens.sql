-- One row for each token of the typed segments.
-- defines: typed_tokens
-- reads: typed_segments
SELECT
    doc_id,
    segment_id,
    start + generate_subscripts(ids, 1) - 1 AS position,
    unnest(ids) AS type_id
FROM typed_segments

-- One row for each token of one of the wanted types.
-- reads: typed_tokens wanted_types
SELECT
    doc_id,
    segment_id,
    position,
    1 AS length
FROM typed_tokens
WHERE type_id IN (SELECT wanted_types.type_id FROM wanted_types)

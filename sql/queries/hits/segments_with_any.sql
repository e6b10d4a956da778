-- The typed segments that have any of the wanted types.
-- reads: typed_segments typed_tokens wanted_types
SELECT * FROM typed_segments
WHERE segment_id IN (
    SELECT typed_tokens.segment_id FROM typed_tokens
    WHERE typed_tokens.type_id IN (SELECT wanted_types.type_id FROM wanted_types)
)

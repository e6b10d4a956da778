-- One row for each type of token but the named ones.
-- reads: named_types token_types
SELECT type_id FROM token_types
WHERE type_id NOT IN (SELECT named_types.type_id FROM named_types)

-- The table as format 4 has it: empty, unless there are no tokens to make the pairs from.
-- reads: pairs_by_id parameters
SELECT pairs_by_id.* FROM pairs_by_id
WHERE NOT (SELECT parameters.keep_text FROM parameters)

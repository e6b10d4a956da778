-- The table as format 2 has it: with room for layers. Clauses are found in the text when needed.
-- reads: tokens_by_id
SELECT
    *,
    NULL::INTEGER[] AS clause_starts,
    NULL::INTEGER[] AS type_ids,
    NULL::INTEGER[] AS heads
FROM tokens_by_id

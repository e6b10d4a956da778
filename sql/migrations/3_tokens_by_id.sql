-- The table as format 3 has it: with room for punctuation, which is then found in the text.
-- reads: tokens_by_id
SELECT
    *,
    NULL::STRUCT(position INTEGER, form VARCHAR, tag VARCHAR)[] AS marks  -- noqa: PRS
FROM tokens_by_id

-- The answer.
-- given: shown_rows
SELECT $columns FROM shown_rows  -- noqa: AL03
ORDER BY shown_rows.row_id

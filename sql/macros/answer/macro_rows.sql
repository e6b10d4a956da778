-- A macro's answer. The checks are materialised, so that they run even if there is no row.
-- given: checked shown_rows
WITH passed AS MATERIALIZED (SELECT * FROM checked)

SELECT $columns  -- noqa: AL03
FROM passed
CROSS JOIN shown_rows
ORDER BY $order

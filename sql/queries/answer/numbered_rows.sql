-- The rows of an answer, numbered from 0 in their own order.
-- given: ordered
SELECT
    row_number() OVER () - 1 AS row_id,
    *
FROM ordered

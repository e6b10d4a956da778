-- The differences that come first, without the results of a test that only Python can run.
-- given: differences
SELECT
    *,
    NULL::DOUBLE AS p_value,
    NULL::DOUBLE AS q_value
FROM differences

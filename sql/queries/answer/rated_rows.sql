-- The rows, each with the interval of its rate per million.
-- given: bounded_rows
SELECT
    *,
    1e6 * exp(log_low) AS low,
    if(log_high > 0, 1e6, 1e6 * exp(log_high)) AS high
FROM bounded_rows

-- The rows, each with the logarithms of its limits. Hits in one source alone give it none.
-- given: limits supported_rows
SELECT
    supported_rows.*,
    limits.rate,
    CASE WHEN limits.lowest > 0 THEN ln(limits.lowest) WHEN limits.lowest = 0 THEN '-inf' END
        AS log_low,
    ln(limits.highest) AS log_high
FROM supported_rows
LEFT JOIN limits
    ON
        supported_rows.group_id = limits.group_id
        AND supported_rows.item = limits.item
        AND supported_rows.sources <> 1

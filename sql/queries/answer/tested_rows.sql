-- The rows, each with the verdict of its test.
-- given: bounded_rows
SELECT  -- noqa: LT09
    * REPLACE (
        CASE
            WHEN is_one_source OR verdict IS NULL THEN verdict
            WHEN q_value IS NULL THEN 'Not tested'
            WHEN q_value < $level AND log_low * log_high < 0 THEN 'Holds, but its size is unsure'
            WHEN q_value < $level THEN 'Holds across sources'
            WHEN compared <= 3 AND agreeing = compared THEN 'Too few sources to tell'
            ELSE 'Could be chance'
        END AS verdict
    ),
    log_low / ln(2) AS low,
    log_high / ln(2) AS high
FROM bounded_rows

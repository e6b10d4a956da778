-- The rows of a regression. Hits in one source alone give a row no interval.
-- given: supported_rows
SELECT
    * REPLACE (
        CASE WHEN sources > 1 THEN log_low END AS log_low,
        CASE WHEN sources > 1 THEN log_high END AS log_high
    ),
    NULL::BIGINT AS agreeing,
    NULL::BIGINT AS compared
FROM supported_rows

-- The rows, where nothing can be told of a test or of the sources' agreement.
-- given: scored_rows
SELECT * FROM scored_rows
UNION ALL BY NAME
SELECT
    NULL::BIGINT AS agreeing,
    NULL::BIGINT AS compared,
    NULL::DOUBLE AS p_value,
    NULL::DOUBLE AS q_value,
    NULL::DOUBLE AS log_low,
    NULL::DOUBLE AS log_high
WHERE FALSE

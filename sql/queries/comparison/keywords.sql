-- One row for each keyword. Its counts are of whole tokens.
-- given: differences
SELECT  -- noqa: LT09
    * REPLACE (frequency::BIGINT AS frequency, reference_frequency::BIGINT AS reference_frequency)
FROM differences

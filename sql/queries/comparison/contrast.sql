-- One row for each context that sets two sides apart.
-- given: differences
SELECT  -- noqa: LT09
    * EXCLUDE (log_likelihood, use)
    RENAME (word AS context, frequency AS count, reference_frequency AS other_count)  -- noqa: PRS
FROM differences

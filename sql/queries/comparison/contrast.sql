-- One row for each context that sets two sides apart.
-- given: differences
SELECT
    word_id,
    word AS context,
    frequency AS count,
    reference_frequency AS other_count,
    log_ratio
FROM differences

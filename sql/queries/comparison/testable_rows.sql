-- The differences, each with whether it `is_tested`. Few sources allow no small p-value, so each
-- tested word makes the others' q worse. No more are tested than lets five at the least p-value
-- hold, though never fewer than the 2,000 commonest. The choice is by both sides together, and so
-- favours no difference.
-- given: differences samples
WITH design AS (
    SELECT
        count(*) FILTER (WHERE other_size = 0) AS singles,
        count(*) FILTER (WHERE other_size = 0 AND group_id = 0) AS targets,
        lgamma(singles + 1) - lgamma(targets + 1) - lgamma(singles - targets + 1)
        + (count(*) - singles) / 2 * ln(2) AS log_arrangements,
        (1 + (2 * targets = singles)::INTEGER) / round(exp(least(log_arrangements, 40))) AS least_p
    FROM samples
)

SELECT
    differences.*,
    $every OR design.least_p > $level
    OR rank() OVER (ORDER BY differences.frequency + differences.reference_frequency DESC)
    <= greatest(2000, 5 * $level / design.least_p) AS is_tested
FROM differences
CROSS JOIN design

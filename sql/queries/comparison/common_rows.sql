-- The rows, each with whether it `is_tested` by a regression. A rare word can show nothing, and
-- would only make the others' q worse. So those are tested that have $least uses, and the 2,000
-- commonest.
-- given: counted_rows
SELECT
    *,
    $every OR frequency + reference_frequency >= $least
    OR rank() OVER (ORDER BY frequency + reference_frequency DESC) <= 2000 AS is_tested
FROM counted_rows

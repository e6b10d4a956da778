-- The rows that are tested, the commonest first.
-- given: counted_rows
SELECT * FROM counted_rows
WHERE is_tested
ORDER BY frequency DESC, word ASC

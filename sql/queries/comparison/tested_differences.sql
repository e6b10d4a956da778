-- Those of the differences that Python has given a row of `tests`, with that row.
-- given: differences tests
SELECT
    differences.* EXCLUDE (row_id),  -- noqa: RF02
    tests.* EXCLUDE (word_id)  -- noqa: RF02
FROM differences
INNER JOIN tests ON differences.word_id = tests.word_id

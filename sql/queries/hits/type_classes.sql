-- One row for each type that a pattern names. Those of one class, from 1, pass the same tests.
-- given: exceptions
SELECT
    word_id,
    type_id,
    list(test ORDER BY test) AS tests,
    dense_rank() OVER (ORDER BY list(test ORDER BY test))::INTEGER AS class
FROM exceptions
GROUP BY word_id, type_id

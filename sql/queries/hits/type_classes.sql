-- One row for each type that a pattern names. Those of one class, from 1, pass the same tests.
-- `exceptions` has the types that fare otherwise in a test than a word that it does not name.
-- given: exceptions
SELECT
    word_id,
    type_id,
    list(number ORDER BY number) AS tests,
    dense_rank() OVER (ORDER BY list(number ORDER BY number))::INTEGER AS class
FROM exceptions
GROUP BY word_id, type_id

-- One row for each type that fares otherwise in the test $test than a word that it does not name.
-- given: types
SELECT
    word_id,
    type_id::BIGINT AS type_id,
    $test::INTEGER AS test
FROM types

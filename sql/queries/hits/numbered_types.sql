-- One row for each of some types, with the $number of the part of a pattern that names it.
-- given: types
SELECT
    word_id,
    type_id::BIGINT AS type_id,
    $number::INTEGER AS number
FROM types

-- One row for each type of token that passes a test of the query.
-- given: token_types
SELECT
    word,
    word_id,
    type_id,
    frequency
FROM token_types
WHERE $condition

-- One row for each word of a query that is one token long, as a type of token.
-- given: query_slots
SELECT
    word,
    word_id,
    word_id AS type_id,
    frequency
FROM query_slots
WHERE is_one_token

-- The $problem, if a query has several tokens.
-- given: query_slots
SELECT DISTINCT
    'problem' AS name,
    $problem AS value
FROM query_slots
WHERE NOT is_one_token

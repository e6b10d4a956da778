-- The rows of some words, in that order.
-- given: differences
WITH chosen AS (
    SELECT
        unnest($words::VARCHAR[]) AS word,
        generate_subscripts($words::VARCHAR[], 1) AS place
)

SELECT differences.* FROM differences
INNER JOIN chosen ON differences.word = chosen.word
ORDER BY chosen.place

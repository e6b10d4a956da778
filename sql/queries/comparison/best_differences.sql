-- The $k differences that come first by a score, with only those of one $use if it is given.
-- given: differences
SELECT
    *,
    row_number() OVER (ORDER BY $sort_by DESC, word ASC) AS row_id
FROM differences
WHERE use = coalesce($use, use)
ORDER BY row_id
LIMIT $k

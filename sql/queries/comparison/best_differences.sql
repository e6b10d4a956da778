-- The $k differences that come first by a score, with only those of one $use if it is given.
-- given: differences
SELECT * FROM differences
WHERE use = coalesce($use, use)
ORDER BY $sort_by DESC, word ASC  -- noqa: AM06
LIMIT $k

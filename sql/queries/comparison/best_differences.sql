-- The $k differences that come first by a score, with only those of one $use if it is given.
-- given: differences
WITH best AS (
    SELECT * FROM differences
    WHERE use = coalesce($use, use)
    ORDER BY $sort_by DESC, word ASC  -- noqa: AM06
    LIMIT $k
)

SELECT
    *,
    row_number() OVER (ORDER BY $sort_by DESC, word ASC) AS row_id
FROM best

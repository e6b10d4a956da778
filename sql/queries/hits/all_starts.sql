-- As starts, for a pattern that names no token that it must have.
-- Each start leaves room for $length tokens.
-- given: sizes
SELECT
    segment_id,
    unnest(range(-1, token_count - $length + 1))::INTEGER AS position,
    token_count::INTEGER AS token_count
FROM sizes

-- One row for each run of $length tokens.
-- given: sizes
SELECT
    segment_id,
    unnest(range(token_count - $length + 1))::INTEGER AS position,
    $length::INTEGER AS length
FROM sizes

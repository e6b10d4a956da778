-- One row for each place at which a match may start.
-- given: reaches sizes
WITH merged AS (
    SELECT
        segment_id,
        first_start,
        max(last_start) AS last_start
    FROM reaches
    GROUP BY segment_id, first_start
)

SELECT DISTINCT
    merged.segment_id,
    unnest(range(merged.first_start, merged.last_start + 1))::INTEGER AS position,
    sizes.token_count::INTEGER AS token_count
FROM merged
INNER JOIN sizes ON merged.segment_id = sizes.segment_id

-- One row for each two tokens of a segment that stand $nearest to $farthest apart.
-- A segment without its last d tokens, laid beside itself without its first d, is its pairs at d.
WITH distances AS (SELECT unnest(range($nearest, $farthest + 1))::SMALLINT AS distance)

SELECT
    batch.* EXCLUDE (word_ids),  -- noqa: RF02
    distances.distance,
    unnest(array_slice(batch.word_ids, 1, -distances.distance - 1)) AS left_id,
    unnest(array_slice(batch.word_ids, distances.distance + 1, -1)) AS right_id,
    1 AS count
FROM batch
CROSS JOIN distances

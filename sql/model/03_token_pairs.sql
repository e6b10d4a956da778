-- One row for each two tokens of a segment that stand within the window.
-- A segment without its last d tokens, laid beside itself without its first d, is its pairs at d.
-- Under gaps = 'close', a build first takes the dropped words out (storage/closed_segments.sql).
-- defines: token_pairs
-- reads: distance_weights tokens_by_id
SELECT
    tokens_by_id.doc_id,
    distance_weights.*,
    unnest(array_slice(tokens_by_id.word_ids, 1, -distance_weights.distance - 1)) AS left_id,
    unnest(array_slice(tokens_by_id.word_ids, distance_weights.distance + 1, -1)) AS right_id
FROM tokens_by_id
CROSS JOIN distance_weights

-- One row for each two tokens of a segment that stand within the window.
-- A segment without its last d tokens, laid beside itself without its first d, is its pairs at d.
-- defines: token_pairs
-- reads: distance_weights paired_segments
SELECT
    paired_segments.doc_id,
    distance_weights.*,
    unnest(array_slice(paired_segments.word_ids, 1, -distance_weights.distance - 1)) AS left_id,
    unnest(array_slice(paired_segments.word_ids, distance_weights.distance + 1, -1)) AS right_id
FROM paired_segments
CROSS JOIN distance_weights

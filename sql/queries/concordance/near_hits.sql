-- One row for each pair of a hit and a token of the word $context_id in its window.
-- Two hits of that very word find each other from both ends: one pair, which weighs twice.
-- reads: near_tokens
SELECT
    doc_id,
    segment_id,
    min(position) AS position,
    length,
    max(near_position) AS near_position,
    distance::INTEGER AS distance,
    sum(units / weight_scale) AS weight
FROM near_tokens
WHERE context_id = $context_id
GROUP BY
    doc_id,
    segment_id,
    length,
    distance,
    least(near_tokens.position, near_tokens.near_position),
    greatest(near_tokens.position, near_tokens.near_position)

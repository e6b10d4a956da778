-- One row for each pair of a hit and a token of the word $context_id in its window.
-- Two hits of that very word find each other from both ends: one pair, which weighs twice.
-- given: near_tokens
SELECT
    segment_id,
    min(position) AS position,
    length,
    min(slot) AS slot,
    slots,
    max(near_position) AS near_position,
    distance::INTEGER AS distance,
    sum(units / weight_scale) AS weight
FROM near_tokens
WHERE context_id = $context_id
GROUP BY
    segment_id,
    length,
    slots,
    distance,
    least(near_tokens.position, near_tokens.near_position),
    greatest(near_tokens.position, near_tokens.near_position),
    -- Two marks side by side have one position.
    if(length = 1 AND slots = 1, 0, near_tokens.slot)

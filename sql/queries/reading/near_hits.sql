-- One row for each pair of a hit and a token of a context in its window, which are the
-- pairs that collocates count. Two hits that have each other in their windows give a row each.
-- given: contexts near_tokens
SELECT
    segment_id,
    position,
    length,
    slot,
    slots,
    near_position,
    distance::INTEGER AS distance,
    units / weight_scale AS weight
FROM near_tokens
WHERE context_id IN (SELECT contexts.word_id FROM contexts)

-- What each token adds to its word's column of the matrix, in parts that are to be summed.
-- It adds a whole window's weight, less that of the places from which it would be seen but which
-- lie beyond its segment, or are gaps. That spares pairing all the text anew.
-- reads: distance_weights token_ids tokens_by_id
-- given: near_gaps
WITH beyond AS (
    SELECT
        distance,
        sum(right_units) OVER (ORDER BY distance DESC) AS at_start,
        sum(left_units) OVER (ORDER BY distance DESC) AS at_end
    FROM distance_weights
),

edges AS (
    SELECT
        max(distance) AS reach,
        list(at_start ORDER BY distance) AS at_start,
        list(at_end ORDER BY distance) AS at_end
    FROM beyond
)

SELECT
    token_ids.doc_id,
    token_ids.word_id,
    1 AS tokens,
    (SELECT sum(distance_weights.left_units + distance_weights.right_units) FROM distance_weights)
        AS units
FROM token_ids
UNION ALL
SELECT
    tokens_by_id.doc_id,
    unnest(array_slice(tokens_by_id.word_ids, 1, edges.reach)) AS word_id,
    0 AS tokens,
    -unnest(array_slice(edges.at_start, 1, len(tokens_by_id.word_ids))) AS units
FROM tokens_by_id
CROSS JOIN edges
UNION ALL
SELECT
    tokens_by_id.doc_id,
    unnest(array_slice(tokens_by_id.word_ids, -1, -edges.reach, -1)) AS word_id,
    0 AS tokens,
    -unnest(array_slice(edges.at_end, 1, len(tokens_by_id.word_ids))) AS units
FROM tokens_by_id
CROSS JOIN edges
UNION ALL
SELECT
    doc_id,
    context_id AS word_id,
    0 AS tokens,
    -units AS units
FROM near_gaps

-- One row for each word of a document: its tokens, and what they add to its column of the matrix.
-- A token adds a whole window's weight, less that of the places from which it would be seen but
-- which lie beyond its segment, or are gaps. That spares pairing all the text anew.
-- reads: distance_weights token_ids tokens_by_id vocabulary
-- given: near_gaps whole_segments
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
),

shares AS (
    SELECT
        token_ids.doc_id,
        token_ids.word_id,
        1 AS tokens,
        (
            SELECT sum(distance_weights.left_units + distance_weights.right_units)
            FROM distance_weights
        ) AS units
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
    UNION ALL
    -- If gaps are closed, no window holds a dropped token.
    SELECT
        every_token.doc_id,
        every_token.word_id,
        1 AS tokens,
        0 AS units
    FROM (
        SELECT
            whole_segments.doc_id,
            unnest(whole_segments.word_ids) AS word_id
        FROM whole_segments
    ) AS every_token
    SEMI JOIN vocabulary ON every_token.word_id = vocabulary.word_id AND NOT vocabulary.kept
    WHERE $closed
)

SELECT
    word_id,
    doc_id,
    sum(tokens)::BIGINT AS count,
    sum(units) AS column_units
FROM shares
GROUP BY word_id, doc_id

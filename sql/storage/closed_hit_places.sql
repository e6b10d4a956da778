-- As hit_places, under gaps = 'close': `positions` says where each kept word stood.
-- reads: hits token_ids vocabulary
WITH placed AS (
    SELECT
        token_ids.*,
        vocabulary.kept,
        sum(vocabulary.kept::INTEGER) OVER (
            PARTITION BY token_ids.segment_id ORDER BY token_ids.position
        )::BIGINT AS place
    FROM token_ids
    INNER JOIN vocabulary ON token_ids.word_id = vocabulary.word_id
    WHERE token_ids.segment_id IN (SELECT hits.segment_id FROM hits)
),

closed AS (
    SELECT
        segment_id,
        list(word_id ORDER BY position) AS word_ids,
        list(position ORDER BY position) AS positions
    FROM placed
    WHERE kept
    GROUP BY segment_id
),

by_segment AS (
    SELECT
        hits.doc_id,
        hits.segment_id,
        list({
            'position': hits.position,
            'length': hits.length,
            'first_place': firsts.place + (NOT firsts.kept)::INTEGER,
            'last_place': lasts.place
        }) AS spans
    FROM hits
    INNER JOIN placed AS firsts
        ON hits.segment_id = firsts.segment_id AND hits.position = firsts.position
    INNER JOIN placed AS lasts
        ON hits.segment_id = lasts.segment_id AND hits.position + hits.length - 1 = lasts.position
    GROUP BY hits.doc_id, hits.segment_id
)

SELECT
    by_segment.doc_id,
    closed.*,
    unnest(by_segment.spans, recursive := TRUE)  -- noqa: AL03
FROM closed
INNER JOIN by_segment ON closed.segment_id = by_segment.segment_id

-- One row for each segment with a hit, without its dropped words: as gaps = 'close' pairs it.
-- `positions` says where each kept word stood, and `kept_before` how many precede each position.
-- reads: token_ids vocabulary
-- given: hits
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
)

SELECT
    doc_id,
    segment_id,
    list(word_id ORDER BY position) FILTER (WHERE kept) AS word_ids,
    list(position ORDER BY position) FILTER (WHERE kept) AS positions,
    list_prepend(0, list(place ORDER BY position)) AS kept_before
FROM placed
GROUP BY doc_id, segment_id

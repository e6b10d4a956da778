-- Segments whose text and tokens do not belong together.
-- reads: segment_texts tokens_by_id
SELECT coalesce(segment_texts.segment_id, tokens_by_id.segment_id) AS segment_id
FROM segment_texts
FULL JOIN tokens_by_id
    ON
        segment_texts.segment_id = tokens_by_id.segment_id
        AND segment_texts.doc_id = tokens_by_id.doc_id
WHERE segment_texts.token_count IS DISTINCT FROM coalesce(len(tokens_by_id.word_ids), 0)

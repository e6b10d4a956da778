-- The segments that have any of the wanted words.
-- reads: token_ids tokens_by_id wanted_words
SELECT * FROM tokens_by_id
WHERE segment_id IN (
    SELECT token_ids.segment_id FROM token_ids
    WHERE token_ids.word_id IN (SELECT wanted_words.word_id FROM wanted_words)
)

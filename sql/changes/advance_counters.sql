-- Ids are never used twice, so users' own tables cannot come to point at something else.
-- reads: counters
UPDATE counters SET
    next_doc_id = $next_doc_id,
    next_segment_id = $next_segment_id,
    next_word_id = $next_word_id

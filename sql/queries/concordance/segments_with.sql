-- One row for each segment that has the word $required_id.
-- reads: tokens_by_id
SELECT * FROM tokens_by_id
WHERE list_contains(word_ids, $required_id::INTEGER)

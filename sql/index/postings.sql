-- One row for each token. Stored by word, these rows tell where a word occurs without a scan.
-- type_id is the token's annotation, if it has any.
-- reads: tokens_by_id
SELECT
    unnest(word_ids) AS word_id,
    unnest(type_ids) AS type_id,
    segment_id,
    (generate_subscripts(word_ids, 1) - 1)::INTEGER AS position
FROM tokens_by_id

-- One row for each token. Stored by word, these rows tell where a word occurs without a scan.
-- type_id is the token's annotation, if it has any. previous_id and next_id are the words beside
-- it. They tell apart only the lowest ids, which went to the first batch's commonest words, and so
-- take few bits: any other word, or none, is $other_id.
-- reads: tokens_by_id
SELECT
    unnest(word_ids) AS word_id,
    unnest(type_ids) AS type_id,
    segment_id,
    (generate_subscripts(word_ids, 1) - 1)::INTEGER AS position,
    least(unnest(array_pop_back(list_prepend(NULL, word_ids))), $other_id)::UTINYINT AS previous_id,
    least(unnest(array_pop_front(word_ids)), $other_id)::UTINYINT AS next_id
FROM tokens_by_id

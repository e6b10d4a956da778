-- One row for each context in each source on the side $side: its count near that side's hits.
-- reads: near_tokens selected_documents vocabulary
SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    near_tokens.context_id AS word_id,
    sum(near_tokens.units) / any_value(near_tokens.weight_scale) AS count
FROM near_tokens
INNER JOIN selected_documents ON near_tokens.doc_id = selected_documents.doc_id
INNER JOIN vocabulary ON near_tokens.context_id = vocabulary.word_id
WHERE selected_documents.group_id = $side AND vocabulary.is_context
GROUP BY ALL

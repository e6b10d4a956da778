-- One row for each context of the hits in each source of each group.
-- reads: vocabulary
-- given: near_tokens selected_documents
SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    near_tokens.context_id,
    near_tokens.weight_scale,
    sum(near_tokens.units) AS units,
    sum(near_tokens.units) / near_tokens.weight_scale AS count
FROM near_tokens
INNER JOIN selected_documents ON near_tokens.doc_id = selected_documents.doc_id
INNER JOIN vocabulary ON near_tokens.context_id = vocabulary.word_id
WHERE vocabulary.is_context
GROUP BY 1, 2, 3, 4  -- noqa: AM06

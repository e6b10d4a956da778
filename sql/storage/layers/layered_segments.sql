-- As tokens_by_id, with the layers that were found in the text of an older format's segments.
-- reads: tokens_by_id
-- given: found_layers
SELECT
    tokens_by_id.doc_id,
    tokens_by_id.segment_id,
    tokens_by_id.word_ids,
    coalesce(tokens_by_id.clause_starts, found_layers.clause_starts) AS clause_starts,
    coalesce(found_layers.type_ids, tokens_by_id.type_ids) AS type_ids,
    tokens_by_id.heads,
    found_layers.marks
FROM tokens_by_id
LEFT JOIN found_layers ON tokens_by_id.segment_id = found_layers.segment_id

-- One row: the sizes of everything but the vocabulary.
-- reads: blend_vectors count_cells documents pairs_by_id pmi_model_vectors ppmi_cells
-- reads: tokens_by_id vectors
SELECT
    (SELECT count(*) FROM documents) AS documents,
    (SELECT count(*) FILTER (WHERE token_count = 0) FROM documents) AS empty_documents,
    (SELECT nullif(count(*), 0) FROM tokens_by_id) AS segments,
    (SELECT coalesce(sum(count), 0)::BIGINT FROM pairs_by_id) AS pairs,
    (SELECT count(*) FROM count_cells) AS cells,
    (SELECT count(*) FROM ppmi_cells) AS ppmi_cells,
    (SELECT count(*) FROM vectors) AS vectors,
    (SELECT count(*) FROM pmi_model_vectors) AS pmi_model_vectors,
    (SELECT count(*) FROM blend_vectors) AS blend_vectors

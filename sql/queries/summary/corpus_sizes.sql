-- One row: the sizes of everything but the vocabulary and the matrices.
-- reads: blend_vectors counters distance_weights documents paired_segments pairs_by_id
-- reads: pmi_model_vectors svd_vectors tokens_by_id
WITH implied AS (
    SELECT sum(greatest(len(paired_segments.word_ids) - distance_weights.distance, 0)) AS pairs
    FROM paired_segments
    CROSS JOIN distance_weights
),

fitted AS (
    SELECT
        (SELECT count(*) FROM svd_vectors) AS svd,
        (SELECT count(*) FROM pmi_model_vectors) AS pmi_model,
        (SELECT count(*) FROM blend_vectors) AS blend
)

SELECT
    (SELECT count(*) FROM documents) AS documents,
    (SELECT count(*) FILTER (WHERE documents.token_count = 0) FROM documents) AS empty_documents,
    (SELECT nullif(count(*), 0) FROM tokens_by_id) AS segments,
    coalesce(
        (SELECT implied.pairs FROM implied), (SELECT sum(pairs_by_id.count) FROM pairs_by_id), 0
    )::BIGINT AS pairs,
    coalesce(nullif(fitted.blend, 0), nullif(fitted.pmi_model, 0), fitted.svd) AS vectors,
    fitted.svd AS svd_vectors,
    fitted.pmi_model AS pmi_model_vectors,
    fitted.blend AS blend_vectors,
    (SELECT counters.built_with FROM counters) AS built_with
FROM fitted

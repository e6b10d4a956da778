-- One row: the length of the vectors, in the first space that has any.
-- defines: vector_length
-- reads: blend_vectors pmi_model_vectors svd_vectors
-- All rows of a table are equally long, so any will do.
-- noqa: disable=AM09
SELECT
    coalesce(
        (SELECT len(svd_vectors.vector) FROM svd_vectors LIMIT 1),
        (SELECT len(pmi_model_vectors.vector) FROM pmi_model_vectors LIMIT 1),
        (SELECT len(blend_vectors.vector) FROM blend_vectors LIMIT 1),
        0
    ) AS dimensions

-- The same selection, with each source split into a part for each value of the covariates.
-- whole_id is the source that a part is of.
-- given: selected_documents
WITH numbered AS (
    SELECT
        *,
        source_id AS whole_id,
        dense_rank() OVER (ORDER BY source_id, row(*columns('^covariate_'))) AS part  -- noqa: PRS
    FROM selected_documents
)

SELECT * EXCLUDE (part) REPLACE ((part - 1)::INTEGER AS source_id) FROM numbered

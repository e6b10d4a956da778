-- One row for each document in each group that it belongs to. `labelled_documents` has doc_id, the
-- value of `across` as source, and those of group_by as the columns key_0, key_1 and so on.
-- reads: labelled_documents
SELECT DISTINCT
    *,
    (dense_rank() OVER (ORDER BY source) - 1)::INTEGER AS source_id,
    (dense_rank() OVER (ORDER BY row(*columns('^key_'))) - 1)::INTEGER AS group_id  -- noqa: PRS
FROM labelled_documents

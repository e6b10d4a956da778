-- $sample hits from each group, drawn by $seed. Each stands for sample_weight of its group's.
-- reads: segment_texts
-- given: hits selected_documents
WITH drawn AS (
    SELECT
        hits.*,
        selected_documents.group_id,
        count(*) OVER (PARTITION BY selected_documents.group_id) AS group_hits
    FROM hits
    INNER JOIN segment_texts ON hits.segment_id = segment_texts.segment_id
    INNER JOIN selected_documents ON segment_texts.doc_id = selected_documents.doc_id
    QUALIFY row_number() OVER (
        PARTITION BY selected_documents.group_id
        -- Hashed once, two seeds would often draw the same sample.
        ORDER BY
            hash(hash(hits.segment_id * 1000003 + hits.slot, $seed::BIGINT)),
            hits  -- noqa: RF02
    ) <= $sample
)

SELECT
    *,
    group_hits / least(group_hits, $sample) AS sample_weight
FROM drawn

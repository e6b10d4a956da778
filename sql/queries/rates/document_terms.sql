-- One row for each kept word in each piece of $chunk tokens of a document, or in the whole of it.
-- reads: marginals_by_id segment_texts token_ids
WITH lengths AS (
    SELECT
        segment_id,
        sum(token_count) OVER (PARTITION BY doc_id ORDER BY segment_id) - token_count AS earlier
    FROM segment_texts
)

SELECT
    token_ids.doc_id,
    coalesce((lengths.earlier + token_ids.position) // $chunk::BIGINT, 0)::BIGINT AS chunk,
    token_ids.word_id,
    count(*) AS count
FROM token_ids
INNER JOIN lengths ON token_ids.segment_id = lengths.segment_id
SEMI JOIN marginals_by_id ON token_ids.word_id = marginals_by_id.word_id
GROUP BY ALL

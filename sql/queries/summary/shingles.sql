-- One row for each document of five tokens or more: the hashes of its different runs of five.
-- reads: tokens_by_id
WITH texts AS (
    SELECT
        doc_id,
        flatten(list(word_ids ORDER BY segment_id)) AS ids
    FROM tokens_by_id
    GROUP BY doc_id
),

runs AS (
    SELECT
        doc_id,
        hash(
            unnest(ids[1:-5]), unnest(ids[2:-4]), unnest(ids[3:-3]), unnest(ids[4:-2]),
            unnest(ids[5:-1])
        ) AS run
    FROM texts
    WHERE len(ids) >= 5
)

SELECT DISTINCT * FROM runs

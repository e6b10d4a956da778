-- The hits of the runs of $n tokens that are common enough to be among a group's first $k.
-- Runs are counted here by a hash of their first six words, which is three times faster than by
-- the words. A hash's count is at least each of its runs', and the word list counts those exactly.
-- No run begins or ends with one of the ids $left_out.
-- given: selected_documents stretches
WITH all_runs AS NOT MATERIALIZED (
    SELECT
        doc_id,
        segment_id,
        start + generate_subscripts(ids, 1) - 1 AS position,
        start + len(ids) AS stop,
        unnest(ids) AS first_id,
        unnest(array_slice(ids, $n, -1)) AS last_id,
        hash(
            unnest(ids),
            unnest(array_slice(ids, 2, -1)),
            if($n > 2, unnest(array_slice(ids, 3, if($n > 2, -1, 0))), 0),
            if($n > 3, unnest(array_slice(ids, 4, if($n > 3, -1, 0))), 0),
            if($n > 4, unnest(array_slice(ids, 5, if($n > 4, -1, 0))), 0),
            if($n > 5, unnest(array_slice(ids, 6, if($n > 5, -1, 0))), 0)
        ) AS run
    FROM stretches
    WHERE len(ids) >= $n
),

left_out AS (
    SELECT unnest($left_out::INTEGER[]) AS word_id
),

runs AS NOT MATERIALIZED (
    SELECT all_runs.* FROM all_runs
    ANTI JOIN left_out AS firsts ON all_runs.first_id = firsts.word_id
    ANTI JOIN left_out AS lasts ON all_runs.last_id = lasts.word_id
),

repeated AS MATERIALIZED (
    SELECT
        selected_documents.group_id,
        runs.run,
        count(*) AS frequency
    FROM runs
    INNER JOIN selected_documents ON runs.doc_id = selected_documents.doc_id
    WHERE runs.position + $n <= runs.stop
    GROUP BY selected_documents.group_id, runs.run
    HAVING count(*) > 1
),

common AS (
    SELECT run FROM repeated
    QUALIFY coalesce(rank() OVER (PARTITION BY group_id ORDER BY frequency DESC) <= $k, TRUE)
),

-- In a group with fewer than $k repeated runs, those that occur once are needed too.
full_groups AS (
    SELECT group_id FROM repeated
    GROUP BY group_id
    HAVING count(*) >= $k OR $k IS NULL
)

SELECT
    runs.segment_id,
    runs.position::INTEGER AS position,
    $n::INTEGER AS length
FROM runs
WHERE runs.position + $n <= runs.stop AND (
    runs.run IN (SELECT common.run FROM common)
    OR runs.doc_id IN (
        SELECT selected_documents.doc_id FROM selected_documents
        WHERE selected_documents.group_id NOT IN (SELECT full_groups.group_id FROM full_groups)
    )
)

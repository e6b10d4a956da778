-- One row for each document that is much like an earlier one, with the likest of those.
-- similarity = the runs that the two share, over those of the one that has more.
-- given: shingles
WITH sketches AS MATERIALIZED (
    -- The lowest hashes are a sample that like documents draw alike (Broder 1997).
    SELECT
        doc_id,
        count(*) AS size,
        min(run, 32) AS lowest
    FROM shingles
    GROUP BY doc_id
),

sampled AS (
    SELECT
        doc_id,
        size,
        unnest(lowest) AS run
    FROM sketches
),

-- A run leads to the first documents that have it and to the last before this one, and not to
-- all. So a notice that every document has costs no more than any other run.
leads AS (
    SELECT
        doc_id,
        size,
        unnest(list_distinct([
            first_value(doc_id) OVER same_run,
            nth_value(doc_id, 2) OVER same_run,
            lag(doc_id) OVER same_run
        ])) AS duplicate_of
    FROM sampled
    WINDOW same_run AS (PARTITION BY run ORDER BY doc_id)
),

candidates AS (
    SELECT
        leads.doc_id,
        leads.duplicate_of,
        greatest(leads.size, sketches.size) AS most
    FROM leads
    INNER JOIN sketches ON leads.duplicate_of = sketches.doc_id
    WHERE
        leads.duplicate_of < leads.doc_id
        AND least(leads.size, sketches.size) >= $threshold * most
    GROUP BY leads.doc_id, leads.duplicate_of, leads.size, sketches.size
    HAVING count(*) >= least(leads.size, 32) * $threshold / 6
),

own_runs AS MATERIALIZED (
    SELECT
        candidates.*,
        shingles.run
    FROM candidates
    INNER JOIN shingles ON candidates.doc_id = shingles.doc_id
)

SELECT
    own_runs.doc_id,
    own_runs.duplicate_of,
    count(*) / own_runs.most AS similarity
FROM own_runs
INNER JOIN shingles ON own_runs.duplicate_of = shingles.doc_id AND own_runs.run = shingles.run
GROUP BY own_runs.doc_id, own_runs.duplicate_of, own_runs.most
HAVING similarity >= $threshold
QUALIFY
    row_number() OVER (
        PARTITION BY own_runs.doc_id ORDER BY similarity DESC, own_runs.duplicate_of ASC
    ) = 1
ORDER BY own_runs.doc_id

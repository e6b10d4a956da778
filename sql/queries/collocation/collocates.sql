-- One row for each of the $k best contexts of each group. The interval of a PMI is that of the
-- context's rate near the hits, since its rate in the whole text is far surer.
-- With $by_evidence, those that are surely above chance come first, and one source's own last.
-- given: bounded_rows
WITH bounded AS (
    SELECT
        *,
        pmi + log_low - ln(rate) AS low,
        pmi + log_high - ln(rate) AS high
    FROM bounded_rows
),

judged AS (
    SELECT  -- noqa: LT09
        * REPLACE (
            CASE
                WHEN verdict IS DISTINCT FROM 'Several sources' THEN verdict
                WHEN low > 0 THEN 'Above chance'
                WHEN high < 0 THEN 'Below chance'
                ELSE 'Could be chance'
            END AS verdict
        )
    FROM bounded
),

placed AS (
    SELECT
        *,
        row_number() OVER (
            PARTITION BY group_id ORDER BY
                $by_evidence AND is_one_source ASC,
                $by_evidence AND verdict IS DISTINCT FROM 'Above chance' ASC,
                $sort_by DESC,
                context ASC
        ) AS place
    FROM judged
)

SELECT
    * EXCLUDE (place, context_id),
    row_number() OVER (ORDER BY group_id, place) AS row_id
FROM placed
WHERE place <= coalesce($k, place)

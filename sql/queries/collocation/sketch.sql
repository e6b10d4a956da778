-- One row for each of the $k best collocates in each relation, the commonest relation first.
-- A pair seen once or twice can have any score, so those come last, after one source's own.
-- given: bounded_rows
WITH placed AS (
    SELECT
        *,
        log_dice + (log_low - ln(rate)) / ln(2) AS low,
        log_dice + (log_high - ln(rate)) / ln(2) AS high,
        row_number() OVER (
            PARTITION BY relation
            ORDER BY count < 3 ASC, is_one_source ASC, log_dice DESC, collocate ASC
        ) AS place
    FROM bounded_rows
)

SELECT
    * EXCLUDE (place, row_total) REPLACE (if(high > 14, 14, high) AS high),
    row_number() OVER (ORDER BY row_total DESC, relation ASC, place ASC) AS row_id
FROM placed
WHERE place <= coalesce($k, place)

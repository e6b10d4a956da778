-- One row for each cell that is not zero, from the cells of several batches.
-- given: cells
SELECT
    word_id,
    context_id,
    sum(units) AS units
FROM cells
GROUP BY word_id, context_id
HAVING sum(units) <> 0

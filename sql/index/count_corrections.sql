-- One row for each word of a document that adds more or less to its column than it did before.
-- These rows have a count of 0. Appending them is far quicker than updating the index in place.
-- given: counts earlier_counts
WITH signed AS (
    SELECT * FROM counts
    UNION ALL
    SELECT * REPLACE (-column_units AS column_units) FROM earlier_counts
)

SELECT
    word_id,
    doc_id,
    0::BIGINT AS count,
    sum(column_units) AS column_units
FROM signed
GROUP BY word_id, doc_id
HAVING sum(column_units) <> 0

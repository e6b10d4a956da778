-- One row, if the metadata has a column that makes a few groups: its name and its commonest value.
-- reads: documents
WITH cells AS (
    UNPIVOT (SELECT COLUMNS(*)::VARCHAR FROM documents LIMIT 10000)  -- noqa
    ON COLUMNS(*) INTO NAME name VALUE cell
)

SELECT
    name,
    mode(cell ORDER BY cell) AS cell
FROM cells
WHERE name NOT IN ('doc_id', 'source_path', 'token_count')
GROUP BY name
HAVING count(DISTINCT cell) BETWEEN 2 AND 30 AND max(length(cell)) < 40
ORDER BY count(DISTINCT cell), name
LIMIT 1

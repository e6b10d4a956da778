-- One row for each relation and collocate: its count, n(word, relation, any) as the row's total,
-- and n(any, any, collocate) as the column's.
-- given: sketch_counts
WITH sums AS (
    SELECT
        relation,
        collocate,
        sum(count)::DOUBLE AS count,
        count(*) AS sources
    FROM sketch_counts
    GROUP BY relation, collocate
)

SELECT
    triples.*,
    sum(triples.count) OVER (PARTITION BY triples.relation) AS row_total,
    anywhere.count AS column_total,
    (SELECT sum(sums.count) FILTER (WHERE sums.relation IS NULL) FROM sums) AS grand_total
FROM sums AS triples
INNER JOIN sums AS anywhere ON triples.collocate = anywhere.collocate
WHERE triples.relation IS NOT NULL AND anywhere.relation IS NULL

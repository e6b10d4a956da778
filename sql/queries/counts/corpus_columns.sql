-- As group_columns, where the whole corpus is one group.
-- reads: marginals_by_id vocabulary
SELECT
    0 AS group_id,
    vocabulary.word_id AS context_id,
    if($by_frequency, vocabulary.frequency, marginals_by_id.column_total) AS column_total
FROM vocabulary
INNER JOIN marginals_by_id ON vocabulary.word_id = marginals_by_id.word_id

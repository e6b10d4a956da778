-- One row for each wanted word in each unit, with each context: the weight of their pairs.
-- reads: document_units token_pairs wanted_words
WITH seen AS (
    SELECT
        doc_id,
        left_id AS word_id,
        right_id AS context_id,
        right_units / weight_scale AS count
    FROM token_pairs
    UNION ALL
    SELECT
        doc_id,
        right_id AS word_id,
        left_id AS context_id,
        left_units / weight_scale AS count
    FROM token_pairs
)

SELECT
    wanted_words.row_id,
    document_units.unit,
    seen.context_id,
    sum(seen.count)::FLOAT AS count
FROM seen
INNER JOIN wanted_words ON seen.word_id = wanted_words.word_id
INNER JOIN document_units ON seen.doc_id = document_units.doc_id
GROUP BY wanted_words.row_id, document_units.unit, seen.context_id

-- One row for each label in each document, among the tokens of the wanted types.
-- reads: type_labels typed_tokens wanted_types
WITH by_type AS (
    SELECT
        doc_id,
        type_id,
        count(*) AS frequency
    FROM typed_tokens
    WHERE type_id IN (SELECT wanted_types.type_id FROM wanted_types)
    GROUP BY doc_id, type_id
)

SELECT
    by_type.doc_id,
    type_labels.label AS word,
    sum(by_type.frequency)::BIGINT AS frequency
FROM by_type
INNER JOIN type_labels ON by_type.type_id = type_labels.type_id
GROUP BY by_type.doc_id, type_labels.label

-- One row for each label in each source of each group. A line with several labels is shared
-- among them, and `squares` is its part in the sum of the squared weights of the lines.
-- given: lines selected_documents
WITH shared AS (
    SELECT
        *,
        sum(weight) OVER (PARTITION BY line) AS line_weight
    FROM lines
)

SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    shared.label,
    sum(shared.weight / shared.line_weight) AS count,
    sum(shared.weight) AS weight,
    sum(shared.weight * shared.line_weight) AS squares
FROM shared
INNER JOIN selected_documents ON shared.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id, shared.label

-- One row for each source of a comparison, with its share of the side that it weighs most in.
-- given: samples
SELECT
    0 AS group_id,
    source_id,
    any_value(source) AS source,
    any_value(doc_id) AS doc_id,
    max(size / side_size) AS text_share
FROM samples
GROUP BY source_id

-- One row for each word of a document: its tokens, and what they add to its column of the matrix.
-- given: column_shares unpaired_tokens
SELECT
    word_id,
    doc_id,
    sum(tokens)::BIGINT AS count,
    sum(units) AS column_units
FROM (
    SELECT * FROM column_shares
    UNION ALL
    SELECT * FROM unpaired_tokens
) AS shares
GROUP BY word_id, doc_id

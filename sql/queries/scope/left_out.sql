-- One row: the documents that a condition cannot decide, and that are on neither side.
-- given: sides undecided
SELECT
    count(*) AS documents,
    sum(token_count) AS tokens
FROM undecided
WHERE doc_id NOT IN (SELECT sides.doc_id FROM sides)

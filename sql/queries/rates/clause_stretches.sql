-- One row for each clause, as a stretch of words that a run may lie in.
-- given: clauses
SELECT
    doc_id,
    segment_id,
    start,
    list_select(word_ids, range(start + 1, stop + 1)) AS ids
FROM clauses

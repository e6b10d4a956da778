-- One row for each stretch of a segment that no comma, dash or stop interrupts.
-- reads: tokens_by_id
SELECT
    doc_id,
    segment_id,
    word_ids,
    unnest(list_prepend(0, clause_starts)) AS start,
    unnest(list_append(clause_starts, len(word_ids))) AS stop
FROM tokens_by_id

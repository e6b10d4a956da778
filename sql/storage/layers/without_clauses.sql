-- One row for each segment that was stored by format 1, which knew no clauses.
-- reads: segment_texts tokens_by_id
SELECT
    segment_id,
    text,
    given_tokens
FROM segment_texts
WHERE segment_id IN (
    SELECT tokens_by_id.segment_id FROM tokens_by_id
    WHERE tokens_by_id.clause_starts IS NULL
)

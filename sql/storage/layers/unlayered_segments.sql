-- One row for each segment that an older format stored without its clauses or, if those are
-- needed too, its marks.
-- reads: segment_parses segment_texts tokens_by_id
SELECT
    segment_texts.segment_id,
    segment_texts.text,
    segment_texts.given_tokens,
    segment_parses.parse
FROM segment_texts
LEFT JOIN segment_parses ON segment_texts.segment_id = segment_parses.segment_id
WHERE segment_texts.segment_id IN (
    SELECT tokens_by_id.segment_id FROM tokens_by_id
    WHERE tokens_by_id.clause_starts IS NULL OR $with_marks
)

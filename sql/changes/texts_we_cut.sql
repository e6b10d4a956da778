-- One row for each segment that brought no tokens of its own, and got none from a parser.
-- reads: segment_parses segment_texts
SELECT segment_texts.text FROM segment_texts
ANTI JOIN segment_parses ON segment_texts.segment_id = segment_parses.segment_id
WHERE segment_texts.given_tokens IS NULL

-- The spans that the rarer tokens of the pattern allow too.
-- given: rarer spans
SELECT spans.* FROM spans
SEMI JOIN rarer ON spans.segment_id = rarer.segment_id AND spans.position = rarer.position

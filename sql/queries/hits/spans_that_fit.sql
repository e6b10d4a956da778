-- The spans that end within their segment.
-- given: sizes spans
SELECT spans.* FROM spans
INNER JOIN sizes ON spans.segment_id = sizes.segment_id
WHERE spans.position + spans.length <= sizes.token_count

-- One row for each of the `best_segments`, with its text.
-- reads: segment_texts
-- given: best_segments
SELECT
    segment_texts.doc_id,
    segment_texts.segment_id,
    segment_texts.text,
    best_segments.score
FROM segment_texts
INNER JOIN best_segments ON segment_texts.segment_id = best_segments.segment_id
ORDER BY best_segments.score DESC, segment_texts.segment_id ASC

-- Take the tokens of some segments out of the index.
-- reads: postings
-- given: removed_segments
DELETE FROM postings
WHERE segment_id IN (SELECT removed_segments.segment_id FROM removed_segments)

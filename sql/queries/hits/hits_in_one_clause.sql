-- The hits that cross no comma, dash or stop.
-- given: clauses hits
SELECT hits.* FROM hits
ASOF JOIN clauses ON hits.segment_id = clauses.segment_id AND hits.position >= clauses.start
WHERE hits.position + hits.length <= clauses.stop

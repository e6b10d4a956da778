-- The matches that lie within no longer match of a rival, as good does within not good.
-- given: matches rivals
SELECT DISTINCT matches.* FROM matches
ANTI JOIN rivals
    ON
        matches.segment_id = rivals.segment_id
        AND matches.length < rivals.length
        AND matches.position >= rivals.position
        AND matches.position + matches.length <= rivals.position + rivals.length

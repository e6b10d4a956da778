-- One row for each word whose commonest tag is one of $pos.
-- defines: usual_tags
-- reads: annotation_types
WITH uses AS (
    SELECT
        word,
        pos,
        sum(frequency) AS frequency
    FROM annotation_types
    WHERE pos IS NOT NULL
    GROUP BY word, pos
)

SELECT word FROM uses
GROUP BY word
HAVING list_contains($pos::VARCHAR[], first(pos ORDER BY frequency DESC, pos ASC))

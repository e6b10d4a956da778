-- One row for each word whose commonest tag is one of $pos.
-- reads: annotation_types vocabulary
WITH uses AS (
    SELECT
        word,
        pos,
        sum(frequency) AS frequency
    FROM annotation_types
    WHERE pos IS NOT NULL
    GROUP BY word, pos
)

SELECT * FROM vocabulary
WHERE word IN (
    SELECT uses.word FROM uses
    GROUP BY uses.word
    HAVING
        list_contains($pos::VARCHAR[], first(uses.pos ORDER BY uses.frequency DESC, uses.pos ASC))
)

-- One row for each word that can stand at each place of a dictionary's entry, if all places have one.
-- What precedes a wildcard bounds the words to try, so that thousands of stems take one range join.
-- reads: vocabulary
-- given: entries
WITH stems AS (
    SELECT
        *,
        regexp_extract(spelling, '^[^%_\\]*') AS stem
    FROM entries
),

candidates AS (
    SELECT
        stems.* EXCLUDE (stem),
        vocabulary.word,
        vocabulary.word_id,
        vocabulary.frequency
    FROM stems
    INNER JOIN vocabulary ON stems.spelling = vocabulary.word
    WHERE stems.stem = stems.spelling
    UNION ALL
    SELECT
        stems.* EXCLUDE (stem),
        vocabulary.word,
        vocabulary.word_id,
        vocabulary.frequency
    FROM stems
    INNER JOIN vocabulary
        ON stems.stem <= vocabulary.word AND stems.stem || chr(1114111) > vocabulary.word
    WHERE stems.stem <> stems.spelling AND vocabulary.word LIKE stems.spelling ESCAPE '\'
)

SELECT * EXCLUDE (spelling) FROM candidates
QUALIFY count(DISTINCT place) OVER (PARTITION BY entry) = length

-- One row for each word that fits a place of a dictionary's entry, if all its places have one.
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
        stems.* EXCLUDE (stem),  -- noqa: RF02
        vocabulary.word,
        vocabulary.word_id,
        vocabulary.frequency
    FROM stems
    INNER JOIN vocabulary ON stems.spelling = vocabulary.word
    WHERE stems.stem = stems.spelling
    UNION ALL
    SELECT
        stems.* EXCLUDE (stem),  -- noqa: RF02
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

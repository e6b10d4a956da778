-- One row: the first word of a query that the corpus lacks, if there is one. One option of a choice
-- may be lacking, unless it is several tokens.
-- given: query_options readings
SELECT
    word,
    typed_unit
FROM query_options
WHERE
    unit NOT IN (SELECT readings.unit FROM readings) OR (
        contains(typed_unit, '|')
        AND regexp_matches(word, '\pL-\pL')
        AND word NOT IN (SELECT coalesce(readings.word, '') FROM readings)
    )
QUALIFY NOT bool_or(is_wild) OVER (PARTITION BY unit)
ORDER BY unit, word
LIMIT 1

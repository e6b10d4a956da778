-- One row for each option of each unit of a plain query, such as `old wom?n|lady`. Whatever the
-- corpus has just as it is typed is taken so. Other text is parted at its punctuation.
-- reads: annotation_types vocabulary
-- given: spelt
WITH typed AS (SELECT trim(regexp_replace(whole, '\s+', ' ', 'g')) AS whole FROM spelt),

every_word AS (
    SELECT word FROM vocabulary
    UNION ALL
    SELECT written AS word FROM annotation_types
),

known AS (
    SELECT
        typed.whole,
        coalesce(list(every_word.word) FILTER (WHERE every_word.word IS NOT NULL), []) AS words,
        -- A word can have spaces in it, as a merged phrase does.
        string_agg(
            regexp_escape(every_word.word) || '(?: |$)|', '' ORDER BY length(every_word.word) DESC
        ) FILTER (
            WHERE contains(every_word.word, ' ') AND ($merges OR every_word.word = typed.whole)
        ) AS phrases
    FROM typed
    LEFT JOIN every_word ON contains(typed.whole, every_word.word)
    GROUP BY typed.whole
),

-- noqa: disable=CP01,RF02,LT02
parted AS (
    SELECT
        words,
        flatten(list_transform(
            regexp_extract_all(whole, concat(phrases, '\S+')),
            lambda chunk: CASE
                WHEN list_contains(words, trim(chunk)) OR regexp_matches(chunk, '[|\\]')
                    THEN [trim(chunk)]
                WHEN regexp_matches(chunk, '[*?]')
                    THEN if($has_hyphens, [chunk], regexp_extract_all(chunk, '[^-]+'))
                WHEN $parts_at_marks
                    THEN regexp_extract_all(chunk, '(?:\pN[.,]\pN|\pL''\pL|[\pL\pM\pN])+')
                ELSE [chunk]
            END
        )) AS units
    FROM known
),

options AS (
    SELECT
        unit,
        typed_unit,
        list_contains(words, typed_unit) AS is_known,
        unnest(if(is_known, [typed_unit], regexp_extract_all(typed_unit, '(?:\\.|[^|])+')))
            AS option,
        typed_unit = '*' AND NOT is_known AND has_more AS is_any
    FROM (
        SELECT
            words,
            generate_subscripts(units, 1) AS unit,
            unnest(units) AS typed_unit,
            list_distinct(units) <> ['*'] AS has_more
        FROM parted
    ) AS numbered
)

SELECT
    unit,
    typed_unit,
    is_any,
    NOT is_known AND regexp_matches(option, '^(?:\\.|[^\\])*[*?]') AS is_wild,
    if(is_known, option, regexp_replace(option, '\\(.)', '\1', 'g')) AS word,
    array_to_string(list_transform(
        regexp_extract_all(option, '\\.|.'),
        lambda sign: CASE sign
            WHEN '*' THEN '%' WHEN '?' THEN '_'
            ELSE regexp_replace(right(sign, 1), '[%_\\]', '\\\0')
        END
    ), '') AS pattern
FROM options

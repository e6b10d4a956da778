-- As word_readings, for the words that a parser made several tokens of: can't, or e-mail.
-- reads: annotation_types vocabulary
-- given: query_options
WITH hyphenated AS (
    SELECT
        unit,
        word,
        string_split(word, '-') AS forms,
        generate_subscripts(forms, 1) AS number
    FROM query_options
    WHERE NOT is_wild AND contains(word, '-')
),

parts AS (
    SELECT
        query_options.unit,
        annotation_types.type_id,
        query_options.word || '/' || split_part(annotation_types.part, '/', 2) AS reading,
        split_part(annotation_types.part, '/', 1)::INTEGER - 1 AS step,
        split_part(annotation_types.part, '/', 2)::INTEGER AS size
    FROM annotation_types
    INNER JOIN query_options ON annotation_types.written = query_options.word
    UNION ALL
    SELECT
        hyphenated.unit,
        annotation_types.type_id,
        hyphenated.word AS reading,
        hyphenated.number - 1 AS step,
        len(hyphenated.forms) AS size
    FROM annotation_types
    INNER JOIN hyphenated ON annotation_types.form = hyphenated.forms[hyphenated.number]
)

SELECT
    parts.unit,
    vocabulary.word_id,
    vocabulary.word,
    annotation_types.frequency,
    parts.type_id,
    parts.reading,
    parts.step,
    parts.size
FROM parts
INNER JOIN annotation_types ON parts.type_id = annotation_types.type_id
INNER JOIN vocabulary ON annotation_types.word = vocabulary.word

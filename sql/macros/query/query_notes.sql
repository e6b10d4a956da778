-- A query's label, and what is wrong with it.
-- reads: annotation_types
-- given: near_spellings query_options unknown_words
WITH units AS (SELECT DISTINCT unit, typed_unit FROM query_options)  -- noqa: LT09

SELECT
    'label' AS name,
    string_agg(typed_unit, ' ' ORDER BY unit) AS value
FROM units
UNION ALL
SELECT
    'problem' AS name,
    'Expected a word, a phrase, a wildcard or a|b in single quotes.' AS value
FROM units
HAVING count(nullif(typed_unit, '')) = 0
UNION ALL
SELECT
    'problem' AS name,
    format('''{}'' was never seen as a word of this corpus. ', unknown_words.word) || coalesce(
        if(contains(unknown_words.word, ' '), 'This takes one word, and no phrase.', NULL),
        if(contains(unknown_words.typed_unit, '|'), 'Each option of | must be one token.', NULL),
        (
            SELECT 'It counts lemmas, and this is a form of ''' || min(types.word) || '''.'
            FROM annotation_types AS types
            WHERE types.form = unknown_words.word
        ),
        (
            SELECT 'Did you mean ' || string_agg(near_spellings.word, ', ') || '?'
            FROM near_spellings
        ),
        'If it is several words, put spaces between them. The relation vocabulary lists all.'
    ) AS value
FROM unknown_words

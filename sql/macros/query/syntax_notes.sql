-- What is wrong with the way that a query is written.
-- given: query_options spelt
SELECT
    'problem' AS name,
    CASE
        WHEN regexp_matches(spelt.whole, '\[\s*\w+\s*!?=\s*"')
            THEN 'A CQL pattern needs Python or the command wordstats.'
        WHEN regexp_matches(spelt.whole, '(^|\s|\|)\||[^\\]\|(\s|$)')
            THEN '| needs a word on each side, and no space, as in war|peace.'
    END AS value
FROM spelt
WHERE spelt.whole NOT IN (SELECT query_options.word FROM query_options)

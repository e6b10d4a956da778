-- One row for a query that is just letters or digits, with any entry in the vocabulary.
-- It is quicker to plan than query_options and all that follows them.
-- reads: vocabulary
-- given: spelt
SELECT
    1 AS unit,
    spelt.whole AS typed_unit,
    spelt.whole AS word,
    vocabulary.word_id AS type_id,
    vocabulary.* EXCLUDE (word)  -- noqa: RF02
FROM spelt
LEFT JOIN vocabulary ON spelt.whole = vocabulary.word

-- The questions that a newcomer can paste.
SELECT
    unnest($questions) AS question,
    unnest($statements) AS sql

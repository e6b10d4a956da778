-- The hits that are behind the row $match of a word list.
-- given: hits
SELECT * EXCLUDE (word) FROM hits
WHERE word = $match

-- The hits that are behind the row $match of a word list.
-- reads: labelled_hits
SELECT * EXCLUDE (label) FROM labelled_hits
WHERE label = $match

-- One row for each hit that is only punctuation.
-- given: hits
SELECT * FROM hits
WHERE length = 0

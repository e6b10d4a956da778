-- One row for each cell in the rows of some words, with its count and its PPMI.
-- reads: cooccurrence ppmi
SELECT
    cooccurrence.*,
    coalesce(ppmi.ppmi, 0) AS ppmi
FROM cooccurrence
LEFT JOIN ppmi ON cooccurrence.word = ppmi.word AND cooccurrence.context = ppmi.context
WHERE cooccurrence.word IN (SELECT unnest($words::VARCHAR[]))

-- One row for each of the shown words on each side.
-- given: differences
SELECT
    unnest([0, 1]) AS group_id,
    word_id AS item
FROM differences

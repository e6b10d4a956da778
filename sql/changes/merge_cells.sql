-- Take out the cells of words that are no longer kept, and add the changes to the others.
-- reads: changed_cells cooccurrence_by_id earlier_vocabulary lost_words vocabulary
CREATE OR REPLACE TEMP TABLE lost_words AS
SELECT word_id FROM earlier_vocabulary
WHERE kept
EXCEPT
SELECT word_id FROM vocabulary
WHERE kept;

DELETE FROM cooccurrence_by_id
WHERE word_id IN (SELECT lost_words.word_id FROM lost_words);

DELETE FROM cooccurrence_by_id
WHERE context_id IN (SELECT lost_words.word_id FROM lost_words);

MERGE INTO cooccurrence_by_id
USING changed_cells
    ON
        cooccurrence_by_id.word_id = changed_cells.word_id
        AND cooccurrence_by_id.context_id = changed_cells.context_id
WHEN MATCHED AND cooccurrence_by_id.units + changed_cells.units = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET units = cooccurrence_by_id.units + changed_cells.units
WHEN NOT MATCHED THEN
    INSERT (word_id, context_id, units)
    VALUES (changed_cells.word_id, changed_cells.context_id, changed_cells.units);

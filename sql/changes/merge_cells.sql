-- Add some changes to the stored cells.
-- reads: cooccurrence_by_id
-- given: changed_cells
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

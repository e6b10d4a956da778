-- Add a batch's tallies to the stored ones ($sign 1), or take them away (-1).
-- reads: pairs_by_id
-- given: changed_pairs
MERGE INTO pairs_by_id
USING changed_pairs
    ON
        pairs_by_id.left_id = changed_pairs.left_id
        AND pairs_by_id.right_id = changed_pairs.right_id
        AND pairs_by_id.distance = changed_pairs.distance
WHEN MATCHED AND pairs_by_id.count + $sign * changed_pairs.count = 0 THEN DELETE
WHEN MATCHED THEN UPDATE SET count = pairs_by_id.count + $sign * changed_pairs.count
WHEN NOT MATCHED THEN
    INSERT (left_id, right_id, distance, count)
    VALUES (
        changed_pairs.left_id, changed_pairs.right_id, changed_pairs.distance, changed_pairs.count
    )

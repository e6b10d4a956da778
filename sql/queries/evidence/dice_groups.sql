-- The group_counts of a log_dice, which shares no total with other rows.
-- reads: sketch_counts
SELECT DISTINCT
    0 AS group_id,
    source_id,
    0 AS up,
    0 AS down
FROM sketch_counts

-- One row for each relation and collocate of a sketch. Each relation is a group.
-- reads: association
SELECT
    relation AS group_id,
    relation,
    collocate,
    count::BIGINT AS count,
    log_dice,
    row_total
FROM association
WHERE sources >= $min_sources

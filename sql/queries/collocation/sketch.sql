-- One row for each of the $k best collocates in each relation, the commonest relation first.
-- A pair seen once or twice can have any score, so those only fill the places that are left.
-- reads: association
SELECT
    relation,
    collocate,
    count::BIGINT AS count,
    log_dice
FROM association
WHERE sources >= $min_sources
QUALIFY
    coalesce(
        row_number() OVER (
            PARTITION BY relation ORDER BY association.count >= 3 DESC, log_dice DESC, collocate ASC
        ) <= $k,
        TRUE
    )
ORDER BY row_total DESC, relation ASC, log_dice DESC, collocate ASC

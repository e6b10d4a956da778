-- One row for each word of a network with each of its collocates, in their order.
-- given: collocates
SELECT
    word,
    context,
    count,
    log_dice
FROM collocates
ORDER BY list_position($labels::VARCHAR[], word), row_id

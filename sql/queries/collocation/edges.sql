-- One row for each word of a network with each of its collocates.
-- given: collocates
SELECT
    word,
    context,
    count,
    log_dice
FROM collocates
ORDER BY list_position($labels::VARCHAR[], word) ASC, log_dice DESC, context ASC

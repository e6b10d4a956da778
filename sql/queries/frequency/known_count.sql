-- One row: the hits in the whole corpus, where the vocabulary tells them and no token is needed.
SELECT
    0 AS group_id,
    $frequency::BIGINT AS frequency

-- One row: the settings that SQL reads. A view takes no bound values, so they are a table.
-- reads: distance_weights
SELECT
    $window::BIGINT AS window_size,
    $weighting::VARCHAR AS weighting,
    $direction::VARCHAR AS direction,
    (SELECT any_value(distance_weights.weight_scale) FROM distance_weights) AS weight_scale,
    $gaps::VARCHAR AS gaps,
    $min_count::BIGINT AS min_count,
    $max_words::BIGINT AS max_words,
    $stop_words::VARCHAR[] AS stop_words,
    $contexts::VARCHAR[] AS contexts,
    $smoothing::DOUBLE AS smoothing,
    $shift::DOUBLE AS shift,
    $symmetric_counts::BOOLEAN AS symmetric_counts,
    $symmetric_ppmi::BOOLEAN AS symmetric_ppmi,
    $keep_text::BOOLEAN AS keep_text

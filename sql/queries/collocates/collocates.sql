-- One row for each of the $k best contexts of each group, by the measure $sort_by.
-- reads: association usual_tags vocabulary
WITH scored AS (
    SELECT
        association.*,
        vocabulary.word AS context,
        CASE $sort_by
            WHEN 'count' THEN association.count
            WHEN 'expected' THEN association.expected
            WHEN 'pmi' THEN association.pmi
            WHEN 'npmi' THEN association.npmi
            WHEN 'log_likelihood' THEN association.log_likelihood
            WHEN 't_score' THEN association.t_score
            WHEN 'log_dice' THEN association.log_dice
        END AS score
    FROM association
    INNER JOIN vocabulary ON association.context_id = vocabulary.word_id
    WHERE
        association.count > 0
        AND association.count >= $min_pair_count
        AND association.sources >= $min_sources
        AND vocabulary.word NOT IN (SELECT unnest($exclude::VARCHAR[]))
        AND ($pos::VARCHAR[] IS NULL OR vocabulary.word IN (SELECT usual_tags.word FROM usual_tags))
)

SELECT
    group_id,
    $label AS word,
    context,
    count,
    expected,
    pmi,
    npmi,
    log_likelihood,
    t_score,
    log_dice
FROM scored
QUALIFY
    coalesce(
        row_number() OVER (PARTITION BY group_id ORDER BY score DESC, context ASC) <= $k, TRUE
    )
ORDER BY group_id ASC, score DESC, context ASC

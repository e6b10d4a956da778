-- The differences, each with how many of the target's sources lean its way, and how many could.
-- A source is compared with its own reference side if it has one, and else with the whole of that.
-- given: differences samples side_counts
WITH targets AS (
    SELECT * FROM samples
    WHERE group_id = 0
),

by_source AS (
    SELECT
        word_id,
        source_id,
        sum(count * (1 - group_id)) AS count,
        sum(side_counts.count * group_id) AS own_reference
    FROM side_counts
    WHERE word_id IN (SELECT differences.word_id FROM differences)
    GROUP BY word_id, source_id
),

leanings AS (
    SELECT
        by_source.word_id,
        targets.other_size > 0 AS has_both,
        sign(if(
            has_both,
            by_source.count * targets.other_size - by_source.own_reference * targets.size,
            by_source.count * targets.other_side_size
            - differences.reference_frequency * targets.size
        )) AS leaning
    FROM by_source
    INNER JOIN targets ON by_source.source_id = targets.source_id
    INNER JOIN differences ON by_source.word_id = differences.word_id
),

tallies AS (
    SELECT
        differences.word_id,
        count_if(leanings.leaning > 0) AS above,
        count_if(leanings.leaning < 0) AS below,
        count(leanings.leaning) AS present,
        (SELECT count_if(targets.other_size = 0) FROM targets)
        - coalesce(count_if(NOT leanings.has_both), 0) AS absent
    FROM differences
    LEFT JOIN leanings ON differences.word_id = leanings.word_id
    GROUP BY differences.word_id
)

SELECT
    differences.*,
    CASE differences.use
        WHEN 'over' THEN coalesce(tallies.above, 0)
        WHEN 'under' THEN coalesce(tallies.below, 0) + tallies.absent
        ELSE 0
    END::BIGINT AS agreeing,
    (tallies.present + tallies.absent)::BIGINT AS compared
FROM differences
INNER JOIN tallies ON differences.word_id = tallies.word_id

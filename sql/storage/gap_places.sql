-- As hit_places, for each place within a window's reach where no kept word stands: a dropped word,
-- or a place beyond either end of a segment.
-- reads: distance_weights kept_ids tokens_by_id
WITH reach AS (SELECT max(distance)::BIGINT AS places FROM distance_weights),

gaps AS (
    SELECT
        tokens_by_id.doc_id,
        tokens_by_id.segment_id,
        tokens_by_id.word_ids,
        unnest(list_concat(
            range(1 - reach.places, 1),
            list_filter(
                generate_series(1, len(tokens_by_id.word_ids)),
                lambda place: NOT kept_ids.kept[tokens_by_id.word_ids[place] + 1]  -- noqa
            ),
            generate_series(
                len(tokens_by_id.word_ids) + 1, len(tokens_by_id.word_ids) + reach.places
            )
        )) AS first_place
    FROM tokens_by_id
    CROSS JOIN kept_ids
    CROSS JOIN reach
)

SELECT
    *,
    first_place AS last_place,
    NULL::BIGINT AS position,
    NULL::BIGINT AS length,
    NULL::BIGINT[] AS positions
FROM gaps

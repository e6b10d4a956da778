-- One row for each token of a word that is not kept, as a place for near_tokens.
-- reads: kept_ids tokens_by_id
WITH gaps AS (
    SELECT
        tokens_by_id.doc_id,
        tokens_by_id.word_ids,
        unnest(list_filter(
            generate_series(1, len(tokens_by_id.word_ids)),
            lambda place: NOT kept_ids.kept[tokens_by_id.word_ids[place] + 1]  -- noqa
        )) AS first_place
    FROM tokens_by_id
    CROSS JOIN kept_ids
)

SELECT
    *,
    first_place AS last_place,
    NULL::BIGINT[] AS positions
FROM gaps

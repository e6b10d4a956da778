-- One row for each segment, with its marks among its tokens. A mark's type is a negative hash.
-- `words_before` has the number of words before each of those slots, and before the segment's end.
-- given: typed_segments
-- The linter does not know lambdas.
-- noqa: disable=CP01,RF01,RF02,PRS,LT01,LT02
WITH bounded AS (
    SELECT
        *,
        [0] || list_transform(marks, lambda mark: mark.position) || [len(ids)] AS bounds,
        list_transform(marks, lambda mark: -1 - (hash(mark.form, mark.tag) >> 2)::BIGINT)
            AS mark_ids
    FROM typed_segments
),

-- A stretch is the words up to a mark, and that mark; the last one has none.
stretches AS (
    SELECT
        *,
        list_transform(range(1, len(bounds)), lambda n: range(bounds[n], bounds[n + 1] + 1)) AS runs
    FROM bounded
)

SELECT
    doc_id,
    segment_id,
    marks,
    mark_ids,
    len(ids) + len(marks) AS token_count,
    flatten(runs) AS words_before,
    list_filter(
        flatten(list_transform(runs, lambda run, n: list_transform(
            run, lambda at_word: if(at_word = bounds[n + 1], mark_ids[n], ids[at_word + 1])
        ))),
        lambda id: id IS NOT NULL
    ) AS ids
FROM stretches

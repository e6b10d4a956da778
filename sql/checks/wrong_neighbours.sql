-- Segments in which the index names the wrong words beside a token.
-- reads: postings tokens_by_id
WITH in_text AS (
    SELECT
        segment_id,
        (generate_subscripts(word_ids, 1) - 1)::INTEGER AS position,
        unnest(array_pop_back(list_prepend(NULL, word_ids))) AS before_id,
        unnest(array_pop_front(word_ids)) AS after_id
    FROM tokens_by_id
),

signed AS (
    SELECT
        segment_id,
        hash(position, previous_id::INTEGER, next_id::INTEGER)::HUGEINT AS digest
    FROM postings
    UNION ALL
    SELECT
        segment_id,
        -hash(position, least(before_id, 31), least(after_id, 31))::HUGEINT AS digest
    FROM in_text
)

SELECT segment_id FROM signed
GROUP BY segment_id
HAVING sum(digest) <> 0

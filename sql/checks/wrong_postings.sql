-- Segments whose tokens are not those that the index has.
-- reads: postings tokens_by_id
WITH signed AS (
    SELECT
        segment_id,
        hash(word_id, type_id, position)::HUGEINT AS digest
    FROM postings
    UNION ALL
    SELECT
        segment_id,
        -hash(
            unnest(word_ids), unnest(type_ids), (generate_subscripts(word_ids, 1) - 1)::INTEGER
        )::HUGEINT AS digest
    FROM tokens_by_id
)

SELECT segment_id FROM signed
GROUP BY segment_id
HAVING sum(digest) <> 0

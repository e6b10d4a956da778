-- One row for each of some words in each sample, with each context: the weight of their pairs,
-- and how often the context stands just before the word and just after it.
-- reads: token_pairs
-- given: bundles
WITH wanted_words AS (
    SELECT
        unnest($word_ids::INTEGER[]) AS word_id,
        generate_subscripts($word_ids::INTEGER[], 1) - 1 AS row_id
),

both_ways AS (
    SELECT
        doc_id,
        left_id AS word_id,
        right_id AS context_id,
        right_units / weight_scale AS count,
        FALSE AS is_before,
        distance = 1 AS is_after
    FROM token_pairs
    UNION ALL
    SELECT
        doc_id,
        right_id AS word_id,
        left_id AS context_id,
        left_units / weight_scale AS count,
        distance = 1 AS is_before,
        FALSE AS is_after
    FROM token_pairs
)

SELECT
    wanted_words.row_id,
    bundles.sample_id,
    both_ways.context_id,
    sum(both_ways.count)::FLOAT AS count,
    sum(both_ways.is_before::INTEGER)::FLOAT AS before,
    sum(both_ways.is_after::INTEGER)::FLOAT AS after
FROM both_ways
INNER JOIN wanted_words ON both_ways.word_id = wanted_words.word_id
INNER JOIN bundles ON both_ways.doc_id = bundles.doc_id
GROUP BY wanted_words.row_id, bundles.sample_id, both_ways.context_id

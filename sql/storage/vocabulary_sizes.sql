-- One row: the sizes of the vocabulary.
-- reads: vocabulary
SELECT
    coalesce(sum(frequency), 0)::BIGINT AS tokens,
    count(*) AS words,
    count(*) FILTER (WHERE kept) AS kept_words,
    coalesce(sum(frequency) FILTER (WHERE kept), 0)::BIGINT AS kept_tokens,
    count(*) FILTER (WHERE is_context) AS context_words,
    coalesce(sum(frequency) FILTER (WHERE word LIKE '% % %'), 0)::BIGINT AS spaced_tokens,
    max(frequency) AS highest_frequency
FROM vocabulary

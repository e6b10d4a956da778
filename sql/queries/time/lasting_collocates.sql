-- The contexts of a query, laid out as the vocabulary is. One is kept if it is a collocate: it has
-- three hits, and twice as many as its rate in each of the same texts would give it.
-- reads: vocabulary
-- given: context_counts context_sizes source_words sources
WITH observed AS (
    SELECT
        word_id,
        sum(context_counts.count) AS count
    FROM context_counts
    GROUP BY word_id
)

SELECT
    vocabulary.word_id,
    vocabulary.word,
    observed.count >= greatest(3, 2 * sum(source_words.count * context_sizes.size / sources.size))
        AS kept
FROM observed
INNER JOIN vocabulary ON observed.word_id = vocabulary.word_id
INNER JOIN source_words ON observed.word_id = source_words.word_id
INNER JOIN context_sizes ON source_words.source_id = context_sizes.source_id
INNER JOIN sources ON source_words.source_id = sources.source_id
GROUP BY vocabulary.word_id, vocabulary.word, observed.count

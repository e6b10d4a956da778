-- One row for each kept word that the sources use often enough, as a comparison without a
-- reference.
-- reads: vocabulary
-- given: source_counts
SELECT
    0 AS group_id,
    vocabulary.word_id,
    vocabulary.word,
    sum(source_counts.count)::DOUBLE AS frequency,
    0 AS reference_frequency
FROM source_counts
INNER JOIN vocabulary ON source_counts.word_id = vocabulary.word_id
WHERE vocabulary.kept AND vocabulary.word NOT IN (SELECT unnest($exclude::VARCHAR[]))
GROUP BY vocabulary.word_id, vocabulary.word
HAVING count(*) >= $min_sources AND sum(source_counts.count) >= greatest($min_frequency, 1e-9)

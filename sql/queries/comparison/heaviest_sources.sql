-- One row for each of some $words: its sources, and the one that most outweighs its side's text.
-- reads: vocabulary
-- given: source_words sources
WITH shares AS (
    SELECT
        vocabulary.word,
        sources.source_id,
        sources.source,
        sources.text_share,
        source_words.count
        / sum(source_words.count) OVER (PARTITION BY vocabulary.word, sources.group_id) AS share
    FROM source_words
    INNER JOIN vocabulary ON source_words.word_id = vocabulary.word_id
    INNER JOIN sources
        ON source_words.group_id = sources.group_id AND source_words.source_id = sources.source_id
    WHERE vocabulary.word IN (SELECT unnest($words::VARCHAR[]))
)

SELECT
    word,
    count(DISTINCT source_id) OVER (PARTITION BY word) AS sources,
    share AS top_share,
    source AS top_source,
    text_share
FROM shares
QUALIFY row_number() OVER (PARTITION BY word ORDER BY 2 * share - text_share DESC, source_id) = 1

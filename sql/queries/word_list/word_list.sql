-- One row for each of the $k commonest words of each group.
-- dispersion is Gries's DP: half the sum over documents of |share of hits - share of tokens|.
-- A document without a hit adds its share of the tokens, and all those shares sum to 1.
-- reads: documents group_sizes listed listed_by_source selected_documents
WITH best AS (
    SELECT
        group_id,
        word,
        sum(frequency)::BIGINT AS frequency
    FROM listed_by_source
    GROUP BY group_id, word
    HAVING count(*) >= $min_sources
    QUALIFY coalesce(
        row_number() OVER (
            PARTITION BY group_id ORDER BY sum(listed_by_source.frequency) DESC, word ASC
        ) <= $k,
        TRUE
    )
),

shares AS (
    SELECT
        best.*,
        group_sizes.tokens,
        listed.frequency / best.frequency AS of_hits,
        documents.token_count / group_sizes.tokens AS of_tokens
    FROM listed
    INNER JOIN selected_documents ON listed.doc_id = selected_documents.doc_id
    INNER JOIN best ON selected_documents.group_id = best.group_id AND listed.word = best.word
    INNER JOIN documents ON listed.doc_id = documents.doc_id
    INNER JOIN group_sizes ON best.group_id = group_sizes.group_id
)

SELECT
    group_id,
    word,
    frequency,
    1e6 * frequency / tokens AS per_million,
    count(*) AS documents,
    abs(round((1 + sum(abs(of_hits - of_tokens) - of_tokens)) / 2, 12)) AS dispersion
FROM shares
GROUP BY group_id, word, frequency, tokens
ORDER BY group_id ASC, frequency DESC, word ASC

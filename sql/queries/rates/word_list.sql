-- One row for each of the $k commonest words of each group.
-- dispersion is Gries's DP: half the sum over documents of |share of hits - share of tokens|.
-- A document without a hit adds its share of the tokens, and all those shares sum to 1.
-- given: counts selected_documents source_counts
WITH best AS (
    SELECT
        group_id,
        word,
        sum(count)::BIGINT AS frequency
    FROM source_counts
    GROUP BY group_id, word
    HAVING count(*) >= $min_sources
    QUALIFY coalesce(
        row_number() OVER (PARTITION BY group_id ORDER BY frequency DESC, word ASC) <= $k, TRUE
    )
),

sized AS (
    SELECT
        *,
        sum(token_count) OVER (PARTITION BY group_id)::BIGINT AS tokens
    FROM selected_documents
),

shares AS (
    SELECT
        best.*,
        sized.tokens,
        counts.count / best.frequency AS of_hits,
        sized.token_count / sized.tokens AS of_tokens
    FROM counts
    INNER JOIN sized ON counts.doc_id = sized.doc_id
    INNER JOIN best ON sized.group_id = best.group_id AND counts.word = best.word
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

-- One row for each of the $k best neighbours of a word, as wordstats/query/vectors/families.py
-- ranks them. A family's vector is the sum of its words' unit vectors, each times the root of its
-- frequency. Products of such sums are multiplied out, since SQL cannot add vectors.
-- reads: word_families
-- given: asked_word attested vectors
WITH words AS MATERIALIZED (
    SELECT
        attested.*,
        vectors.vector,
        word_families.family,
        sqrt(attested.frequency) AS weight
    FROM vectors
    INNER JOIN attested ON vectors.word = attested.word
    INNER JOIN word_families ON vectors.word = word_families.word
),

own AS (SELECT * FROM words WHERE word IN (SELECT asked_word.word FROM asked_word)),  -- noqa

relatives AS (SELECT * FROM words WHERE family IN (SELECT own.family FROM own)),  -- noqa

squares AS (
    SELECT
        family,
        sum(a.weight * b.weight * array_cosine_similarity(a.vector, b.vector)) AS square
    FROM words AS a
    INNER JOIN words AS b USING (family)  -- noqa: ST07
    GROUP BY family
),

products AS (
    SELECT
        a.family,
        sum(a.weight * b.weight * array_cosine_similarity(a.vector, b.vector)) AS product
    FROM words AS a
    CROSS JOIN relatives AS b
    GROUP BY a.family
),

scored AS (
    SELECT
        words.* EXCLUDE (vector, weight),  -- noqa: RF02
        own.family AS own_family,
        own.frequency AS own_frequency,
        -- The company of one book's own word is rightly that book's other words.
        words.is_one_source AND NOT own.is_one_source
        AND (SELECT max(attested.sources) >= $least_sources FROM attested) AS is_last,
        array_cosine_similarity(words.vector, own.vector)::DOUBLE AS cosine,
        (cosine + products.product / sqrt(squares.square * own_squares.square)) / 2 AS likeness  -- noqa
    FROM words
    INNER JOIN products ON words.family = products.family
    INNER JOIN squares ON words.family = squares.family
    CROSS JOIN own
    INNER JOIN squares AS own_squares ON own.family = own_squares.family
),

best AS (
    SELECT
        *,
        likeness + $frequency_weight * (SELECT stddev_pop(every.likeness) FROM scored AS every)
        * ln(least(frequency, $sure_frequency)) AS score
    FROM scored
    WHERE family <> own_family
    QUALIFY row_number() OVER (PARTITION BY family ORDER BY is_last ASC, score DESC, word ASC) = 1
)

SELECT
    * REPLACE (
        row_number() OVER (ORDER BY is_last ASC, score DESC, word ASC) AS row_id,
        if(least(frequency, own_frequency) < $few_uses AND NOT is_one_source, 'Few uses', verdict)
            AS verdict
    ),
    round(cosine, 6) AS similarity,
    NULL::DOUBLE AS stability
FROM best
ORDER BY is_last ASC, score DESC, word ASC
LIMIT $k

-- One row for each shared word. similarity is the cosine of its PPMI rows in the two corpora.
-- Few tokens make any two rows unlike, so change is measured from the median similarity of the
-- words nearest in frequency: a rare word has little of that to lose.
-- given: company other_company shared_words
WITH products AS (
    SELECT
        coalesce(company.place, other_company.place) AS place,
        sum(company.ppmi * other_company.ppmi) AS product,
        sum(company.ppmi * company.ppmi) AS square,
        sum(other_company.ppmi * other_company.ppmi) AS other_square
    FROM company
    FULL JOIN other_company
        ON
            company.place = other_company.place
            AND company.context_place = other_company.context_place
    GROUP BY ALL
),

cosines AS (
    SELECT
        place,
        coalesce(product, 0) / sqrt(square * other_square) AS similarity
    FROM products
    WHERE square > 0 AND other_square > 0
),

with_peers AS (
    SELECT
        *,
        median(similarity) OVER (
            ORDER BY place ROWS BETWEEN 50 PRECEDING AND 50 FOLLOWING
        ) AS usual_similarity
    FROM cosines
)

SELECT
    shared_words.word,
    round(with_peers.usual_similarity - with_peers.similarity, 12) AS change,
    with_peers.similarity,
    with_peers.usual_similarity,
    shared_words.frequency,
    shared_words.other_frequency
FROM with_peers
INNER JOIN shared_words ON with_peers.place = shared_words.place
WHERE coalesce(list_contains($words::VARCHAR[], shared_words.word), TRUE)
ORDER BY change DESC, shared_words.word ASC
LIMIT $k

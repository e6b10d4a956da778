-- One row for each of the forms $words that occurs, with the word that it most often counts as.
-- reads: annotation_types
WITH uses AS (
    SELECT
        form,
        word,
        coalesce(lemma, form) AS lemma,
        sum(frequency) AS frequency
    FROM annotation_types
    WHERE form IN (SELECT unnest($words::VARCHAR[]))
    GROUP BY ALL
)

SELECT
    form,
    first(lemma ORDER BY frequency DESC, lemma ASC) AS lemma
FROM uses
GROUP BY form

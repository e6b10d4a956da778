-- One row for each non-zero cell. relatedness = P(context | word) / P(context); pmi is its log.
-- It is written as one quotient so that (a, b) and (b, a) round alike.
SELECT
    word_id,
    context_id,
    count,
    count / row_total AS p_context_given_word,
    count / column_total AS p_word_given_context,
    (count * smoothed_grand_total) / (row_total * smoothed_total) AS relatedness,
    ln(relatedness) AS pmi
FROM contingency

-- One row for each word: its tokens in group 0 (the target) against those in group 1 as well.
-- reads: selected_documents token_ids
WITH by_word AS (
    SELECT
        token_ids.word_id,
        count(*) FILTER (WHERE selected_documents.group_id = 0)::DOUBLE AS count,
        count(*)::DOUBLE AS row_total
    FROM token_ids
    INNER JOIN selected_documents ON token_ids.doc_id = selected_documents.doc_id
    GROUP BY token_ids.word_id
)

SELECT
    *,
    sum(count) OVER () AS column_total,
    sum(row_total) OVER () AS grand_total
FROM by_word

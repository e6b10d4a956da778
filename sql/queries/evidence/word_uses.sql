-- One row for each of the `wanted_words` in the selected documents: its uses there.
-- reads: selected_documents token_ids wanted_words
SELECT
    token_ids.word_id,
    count(*) AS uses
FROM token_ids
SEMI JOIN selected_documents ON token_ids.doc_id = selected_documents.doc_id
SEMI JOIN wanted_words ON token_ids.word_id = wanted_words.word_id
GROUP BY token_ids.word_id
ORDER BY uses DESC, token_ids.word_id ASC

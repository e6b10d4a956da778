-- One row for each word that the query names, with its entry in the vocabulary.
SELECT
    unnest($words::VARCHAR[]) AS word,
    unnest($word_ids::INTEGER[]) AS word_id,
    unnest($word_ids::INTEGER[]) AS type_id,
    unnest($frequencies::BIGINT[]) AS frequency

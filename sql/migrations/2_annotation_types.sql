-- A new table: each distinct way that a token is annotated. Its ids are never those of words.
SELECT
    NULL::INTEGER AS type_id,
    NULL::VARCHAR AS word,
    NULL::VARCHAR AS form,
    NULL::VARCHAR AS lemma,
    NULL::VARCHAR AS pos,
    NULL::VARCHAR AS relation,
    NULL::BIGINT AS frequency
WHERE FALSE

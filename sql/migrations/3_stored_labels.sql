-- Format 3 keeps labelled lines. An older file has none.
SELECT
    NULL::VARCHAR AS name,
    NULL::VARCHAR AS line,
    NULL::BIGINT AS doc_id,
    NULL::VARCHAR AS label,
    NULL::DOUBLE AS weight,
    NULL::VARCHAR AS stratum
WHERE FALSE

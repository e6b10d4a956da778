-- A new table, which stays empty until an update asks for the space.
SELECT
    NULL::VARCHAR AS word,
    NULL::FLOAT[1] AS vector
WHERE FALSE

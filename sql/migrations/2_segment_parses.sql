-- A new table: each sentence as its parser gave it, so that no change has to parse it again.
SELECT
    NULL::BIGINT AS doc_id,
    NULL::BIGINT AS segment_id,
    NULL::VARCHAR AS parser,
    NULL::STRUCT(  -- noqa: PRS
        form VARCHAR, lemma VARCHAR, pos VARCHAR, head INTEGER, relation VARCHAR,
        start INTEGER, stop INTEGER
    )[] AS parse
WHERE FALSE

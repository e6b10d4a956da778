-- As bounded_rows, where there are no sources to tell anything.
-- given: scored_rows
SELECT
    *,
    NULL::BIGINT AS sources,
    NULL::DOUBLE AS top_share,
    NULL::VARCHAR AS top_source,
    NULL::BIGINT AS doc_id,
    NULL::DOUBLE AS text_share,
    FALSE AS is_one_source,
    NULL::VARCHAR AS verdict,
    NULL::DOUBLE AS rate,
    NULL::DOUBLE AS log_low,
    NULL::DOUBLE AS log_high
FROM scored_rows

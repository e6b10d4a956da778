-- One row for each source on each side, whose size is its number of tokens.
-- given: sources
SELECT
    group_id,
    source_id,
    source,
    tokens::DOUBLE AS size
FROM sources

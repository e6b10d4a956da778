-- The table as format 3 has it: with room for the source's own tags, features and entities.
-- reads: segment_parses
-- noqa: disable=PRS
SELECT
    * REPLACE (
        parse::STRUCT(
            form VARCHAR, lemma VARCHAR, pos VARCHAR, head INTEGER, relation VARCHAR,
            start INTEGER, stop INTEGER, tag VARCHAR, feats VARCHAR, entity VARCHAR
        )[] AS parse
    )
FROM segment_parses

-- One row: what a corpus's macros have to know about its words.
-- reads: annotation_types vocabulary
SELECT
    count(*) FILTER (WHERE regexp_matches(word, '[\pL\pN]-[\pL\pN]')) > 0 AS has_hyphens,
    (SELECT count(annotation_types.pos) > 0 FROM annotation_types) AS is_parsed
FROM vocabulary

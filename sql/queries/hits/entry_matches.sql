-- One row for each match of each entry of a category, found from the entry's rarest place.
-- reads: postings tokens_by_id
-- given: slots
WITH rarest AS (
    SELECT
        entry,
        place
    FROM slots
    GROUP BY entry, place
    QUALIFY row_number() OVER (PARTITION BY entry ORDER BY sum(frequency), place) = 1
),

starts AS MATERIALIZED (
    SELECT
        slots.entry,
        postings.segment_id,
        postings.position - slots.place AS position,
        slots.length
    FROM slots
    INNER JOIN rarest ON slots.entry = rarest.entry AND slots.place = rarest.place
    INNER JOIN postings ON slots.word_id = postings.word_id
    WHERE postings.position >= slots.place
),

tokens AS (
    SELECT
        starts.*,
        unnest(range(starts.length)) AS place,
        unnest(list_select(
            tokens_by_id.word_ids, range(starts.position + 1, starts.position + starts.length + 1)
        )) AS word_id
    FROM starts
    INNER JOIN tokens_by_id ON starts.segment_id = tokens_by_id.segment_id
    WHERE starts.length > 1
)

SELECT * EXCLUDE (entry) FROM starts
WHERE length = 1
UNION ALL
SELECT
    tokens.segment_id,
    tokens.position,
    tokens.length
FROM tokens
INNER JOIN slots USING (entry, place, word_id)  -- noqa: ST07
GROUP BY entry, tokens.segment_id, tokens.position, tokens.length
HAVING count(*) = tokens.length

-- One row for each word in and around each of some hits. The hit's own are at a distance under 1.
-- given: hits_in_segments
WITH around AS (
    SELECT
        *,
        range(greatest(position - $reach, 0), least(position + length + $reach, len(word_ids)))
            AS places,
        list_select(word_ids, list_transform(places, lambda at_: at_ + 1)) AS ids  -- noqa: CP01
    FROM hits_in_segments
)

SELECT
    hit_id,
    doc_id,
    unnest(ids) AS word_id,
    greatest(position - unnest(places), unnest(places) - position - length + 1) AS distance
FROM around

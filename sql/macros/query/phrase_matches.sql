-- The matches of a query of several tokens. Each way starts from its rarest slot, whose postings
-- also tell the words beside it if their ids are below $common_ids.
-- reads: postings
-- given: query_slots
WITH tests AS (
    SELECT
        way,
        slot,
        sum(frequency) AS uses,
        CASE
            WHEN count(*) = 1 AND count(type_id) = 0 AND min(word_id) < $common_ids
                THEN min(word_id)
        END AS common_id,
        first(slot) OVER (PARTITION BY way ORDER BY uses, slot) AS anchor
    FROM query_slots
    WHERE NOT is_one_token
    GROUP BY way, slot
),

anchors AS (
    SELECT
        way,
        anchor,
        min(common_id) FILTER (WHERE slot = anchor - 1) AS id_before,
        min(common_id) FILTER (WHERE slot = anchor + 1) AS id_after
    FROM tests
    GROUP BY way, anchor
),

slots AS MATERIALIZED (
    SELECT
        query_slots.*,
        anchors.* EXCLUDE (way),  -- noqa: RF02
        query_slots.named - 1 - len(list_filter([id_before, id_after], lambda id: id >= 0))  -- noqa
            AS unsettled
    FROM query_slots
    INNER JOIN anchors ON query_slots.way = anchors.way
    WHERE
        NOT (query_slots.slot = anchors.anchor - 1 AND anchors.id_before IS NOT NULL)
        AND NOT (query_slots.slot = anchors.anchor + 1 AND anchors.id_after IS NOT NULL)
),

starts AS MATERIALIZED (
    SELECT
        slots.way,
        postings.segment_id,
        postings.position - slots.slot AS position,
        slots.length,
        slots.unsettled
    FROM postings
    INNER JOIN slots ON postings.word_id = slots.word_id
    WHERE
        slots.slot = slots.anchor
        AND postings.position >= slots.slot
        AND coalesce(postings.type_id = slots.type_id, slots.type_id IS NULL)
        AND coalesce(postings.previous_id = slots.id_before, TRUE)
        AND coalesce(postings.next_id = slots.id_after, TRUE)
),

filled AS (
    SELECT
        slots.way,
        postings.segment_id,
        postings.position - slots.slot AS position,
        count(*) AS settled
    FROM postings
    INNER JOIN slots ON postings.word_id = slots.word_id
    WHERE
        slots.slot <> slots.anchor
        AND coalesce(postings.type_id = slots.type_id, slots.type_id IS NULL)
        AND postings.segment_id IN (SELECT starts.segment_id FROM starts)
    GROUP BY ALL
)

SELECT
    segment_id,
    position,
    starts.length
FROM starts
LEFT JOIN filled USING (way, segment_id, position)  -- noqa: ST07
WHERE coalesce(filled.settled, 0) = starts.unsettled

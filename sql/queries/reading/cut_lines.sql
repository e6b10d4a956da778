-- The hits, each with its text, and with $width words of its segment on each side. A line always
-- reaches $other, the place of the other word of a pair. A hit that is only a mark may have no word
-- on one side.
-- given: hits_in_segments
WITH reached AS (
    SELECT
        *,
        least(position - $width, $other) AS first_word,
        greatest(position + length - 1 + $width, $other) AS last_word,
        slot_starts[slot + 1] AS opens,
        slot_starts[slot + slots] + slot_lengths[slot + slots] AS closes
    FROM hits_in_segments
),

stretches AS (
    SELECT
        *,
        CASE WHEN first_word <= 0 THEN 0 ELSE least(starts[first_word + 1], opens) END AS start,
        CASE
            WHEN last_word >= len(starts) - 1 THEN strlen(text)
            ELSE greatest(starts[last_word + 1] + lengths[last_word + 1], closes)
        END AS stop,
        substr(text, start + 1, stop - start) AS stretch
    FROM reached
)

SELECT
    * EXCLUDE (text, starts, lengths, slot_starts, slot_lengths),
    substr(stretch, 1, opens - start) AS "left",
    substr(stretch, opens - start + 1, closes - opens) AS match,
    substr(stretch, closes - start + 1) AS "right"
FROM stretches

-- One row for each segment, with the characters of its words, and of the slots that hits count in.
-- Those are the same, since marks are not stored with their places.
-- reads: segment_texts
SELECT
    doc_id,
    segment_id,
    text,
    starts,
    lengths,
    starts AS slot_starts,
    lengths AS slot_lengths
FROM segment_texts

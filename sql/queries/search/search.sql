-- One row for each of the $k segments most related to a text. PMI adds up over tokens; dividing by
-- the length of the segment's summed vector leaves a score from -1 to 1 that no length favours.
-- reads: segment_lengths segments selected_documents token_ids word_scores
WITH sums AS (
    SELECT
        token_ids.segment_id,
        sum(word_scores.score) AS total
    FROM token_ids
    INNER JOIN word_scores ON token_ids.word_id = word_scores.word_id
    WHERE token_ids.doc_id IN (SELECT selected_documents.doc_id FROM selected_documents)
    GROUP BY token_ids.segment_id
),

best AS (
    SELECT
        sums.segment_id,
        sums.total / segment_lengths.length AS score
    FROM sums
    INNER JOIN segment_lengths ON sums.segment_id = segment_lengths.segment_id
    WHERE segment_lengths.length > 0
    ORDER BY score DESC, sums.segment_id ASC
    LIMIT $k
)

SELECT
    segments.doc_id,
    segments.segment_id,
    segments.text,
    best.score
FROM best
INNER JOIN segments ON best.segment_id = segments.segment_id
ORDER BY best.score DESC, segments.segment_id ASC

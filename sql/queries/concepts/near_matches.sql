-- As scale_terms, for a dictionary's matches that reach into the windows of a query's hits.
-- A phrase counts as much as its nearest word does.
-- given: matches near_tokens selected_documents
WITH covered AS (
    SELECT
        segment_id,
        position,
        word,
        unnest(range(position, position + length)) AS near_position
    FROM matches
),

pairs AS (
    SELECT
        near_tokens.doc_id,
        covered.word AS term,
        max(near_tokens.units / near_tokens.weight_scale) AS count
    FROM near_tokens
    INNER JOIN covered USING (segment_id, near_position)  -- noqa: ST07
    GROUP BY near_tokens.doc_id, segment_id, near_tokens.position, covered.position, covered.word
)

SELECT
    selected_documents.group_id,
    selected_documents.source_id,
    $label::VARCHAR AS word,
    pairs.term,
    sum(pairs.count) AS count
FROM pairs
INNER JOIN selected_documents ON pairs.doc_id = selected_documents.doc_id
GROUP BY selected_documents.group_id, selected_documents.source_id, pairs.term

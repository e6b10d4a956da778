-- As scale_terms, for the words and phrases that a dictionary matches.
-- given: source_counts
SELECT
    group_id,
    source_id,
    '' AS word,
    source_counts.word AS term,
    count
FROM source_counts

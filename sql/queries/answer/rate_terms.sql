-- Each source's part in a rate: a row's hits, over the tokens that its group shares.
-- given: shown_rows source_counts sources
SELECT
    shown_rows.row_id,
    shown_rows.group_id,
    source_counts.source_id,
    source_counts.count AS hits,
    source_counts.count AS numerator,
    0 AS denominator
FROM source_counts
INNER JOIN shown_rows
    ON source_counts.group_id = shown_rows.group_id AND source_counts.word = shown_rows.word
UNION ALL BY NAME
SELECT
    group_id,
    source_id,
    0 AS numerator,
    tokens AS denominator
FROM sources
WHERE tokens > 0
UNION ALL BY NAME
-- A row without a hit has an upper limit too.
SELECT
    shown_rows.row_id,
    shown_rows.group_id,
    min(sources.source_id) AS source_id,
    0 AS numerator,
    0 AS denominator
FROM shown_rows
INNER JOIN sources ON shown_rows.group_id = sources.group_id
WHERE shown_rows.frequency = 0 AND sources.tokens > 0
GROUP BY shown_rows.row_id, shown_rows.group_id

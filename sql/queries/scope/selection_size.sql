-- One row: the size of a selection, and what could be wrong with it.
-- A group is thin if it has under $least_sources sources, though more documents than sources.
-- A selection is too thin if half of its groups are.
-- reads: documents
-- given: selected_documents
WITH by_group AS (
    SELECT
        count(*) AS placings,
        count(DISTINCT doc_id) AS members,
        count(DISTINCT source_id) AS sources,
        sum(token_count) AS tokens
    FROM selected_documents
    GROUP BY group_id
)

SELECT
    count(*) AS group_count,
    2 * count_if(sources < least($least_sources, members)) >= count(*) AS is_too_thin,
    sum(placings - members) AS with_several_sources,
    sum(members) - (SELECT count(DISTINCT chosen.doc_id) FROM selected_documents AS chosen)
        AS overlap,
    min(tokens) AS least_tokens,
    (SELECT sum(documents.token_count) FROM documents) - sum(tokens) AS tokens_left_out
FROM by_group

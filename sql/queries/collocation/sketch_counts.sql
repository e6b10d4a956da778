-- One row for each relation and collocate in each source: n(word, relation, collocate), and, in
-- rows without a relation, n(any, any, collocate).
-- reads: dependencies sketch_types
-- given: selected_documents word_links
WITH by_type AS (
    SELECT
        selected_documents.source_id,
        dependencies.near_type_id,
        count(*) AS count
    FROM dependencies
    INNER JOIN selected_documents ON dependencies.doc_id = selected_documents.doc_id
    GROUP BY selected_documents.source_id, dependencies.near_type_id
)

SELECT
    selected_documents.source_id,
    word_links.relation AS group_id,
    word_links.relation,
    word_links.collocate,
    count(*) AS count
FROM word_links
INNER JOIN selected_documents ON word_links.doc_id = selected_documents.doc_id
GROUP BY selected_documents.source_id, word_links.relation, word_links.collocate
UNION ALL
SELECT
    by_type.source_id,
    NULL AS group_id,
    NULL AS relation,
    sketch_types.lemma AS collocate,
    sum(by_type.count)::BIGINT AS count
FROM by_type
INNER JOIN sketch_types ON by_type.near_type_id = sketch_types.type_id
GROUP BY by_type.source_id, sketch_types.lemma

-- The selection, in which documents stand in for sources that $may_give_way and are too few.
-- given: documents_as_sources selected_documents selection_size
SELECT selected_documents.* FROM selected_documents
WHERE NOT (SELECT $may_give_way AND selection_size.is_too_thin FROM selection_size)
UNION ALL
SELECT documents_as_sources.* FROM documents_as_sources
WHERE (SELECT $may_give_way AND selection_size.is_too_thin FROM selection_size)

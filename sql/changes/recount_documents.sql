-- Bring the documents' token counts in line with segments that were tokenised anew.
-- reads: documents
-- given: token_counts
UPDATE documents SET token_count = coalesce((
    SELECT token_counts.token_count FROM token_counts
    WHERE token_counts.doc_id = documents.doc_id
), 0)

-- Bring the documents' token counts in line with segments that were tokenised anew.
UPDATE documents SET token_count = coalesce((
    SELECT sum(segment_texts.token_count) FROM segment_texts
    WHERE segment_texts.doc_id = documents.doc_id
), 0)

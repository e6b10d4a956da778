-- One row: the number of tokens.
-- reads: documents
SELECT coalesce(sum(token_count), 0)::BIGINT AS tokens FROM documents

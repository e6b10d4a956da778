-- The stored documents and a batch of new ones, their columns united by name.
-- given: new_documents stored_documents
SELECT * FROM stored_documents
UNION ALL BY NAME
SELECT * FROM new_documents

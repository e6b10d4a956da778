-- One row for each file in the corpus.
-- reads: source_files
SELECT DISTINCT
    source_path,
    path_digest,
    content_digest
FROM source_files

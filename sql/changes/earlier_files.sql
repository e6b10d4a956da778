-- One row for each file in the corpus.
SELECT DISTINCT
    source_path,
    path_digest,
    content_digest
FROM source_files
